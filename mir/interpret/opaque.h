/*
 * Memory accesses, calls, and every instruction that the interpreter has no rule for.  One with
 * side effects goes into the trace, and any results are seeded inputs.
 */
#ifndef MIR_INTERPRET_OPAQUE_H
#define MIR_INTERPRET_OPAQUE_H

#include "mir/interpret/leeway.h"
#include "mir/interpret/meaning.h"
#include "mir/interpret/wave.h"

typedef enum : uint8_t {
	TERM_PLAIN,
	TERM_CONDITION, /* each lane sees its own bit */
	TERM_DATA,	/* what is stored, which has no bearing on what is loaded */
	TERM_ADDRESS,	/* a summand: passes move these between operands */
} Role;

/* Up to 64 bits of an operand. */
typedef struct {
	Origin origin;
	const Operand *operand;
	uint16_t offset;
	Role role;
} Term;

typedef struct {
	const Instr *instr;
	uint64_t identity; /* of the opcode and the operands that can only be constants */
	VECTOR(Term) terms;
	VECTOR(Place) clobbered;
	uint8_t address_bits; /* 0 unless it accesses memory at a known address */
	Format narrow;	      /* of a load or store of less than a word */
	Half half;
	bool is_effect;		 /* it goes into the trace */
	bool sees_stores;	 /* a plain load or store of memory that the function may change */
	bool returns_atomically; /* it changes memory and returns what was there */
} Opaque;

/* Every vector instruction names these, and none of them is data to it. */
static inline bool is_ambient(const Operand *operand)
{
	return is_physical(operand) && is_implicit(operand) &&
	       (regs_overlap(operand->reg, REG_EXEC) || operand->reg == REG_MODE ||
		operand->reg == REG_FLAT_SCR);
}

const Opaque *opaque_decode(Arena *arena, const Layout *layout, const Instr *instr,
			    const Meaning *meaning, Leeway leeway);
void opaque_run(Wave *wave, const Opaque *opaque);

#endif
