/* What the rules of peephole-opt share.  Each entry point takes the instructions in order. */
#ifndef PASSES_PEEPHOLE_PEEPHOLE_H
#define PASSES_PEEPHOLE_PEEPHOLE_H

#include "mir/analysis/unchanging.h"
#include "passes/pass.h"

/* How far to look for what sets or reads a physical register. */
enum { SEARCH_DISTANCE = 64 };

typedef struct SeenCopy SeenCopy;

/* A virtual register that still equals a register that is not allocated, such as $exec or $m0. */
typedef struct {
	const Instr *copy;
	const Operand *kill; /* of the physical register, since the copy */
} SavedRegister;

/* How things stand with $scc after some instruction.  Positions count instructions from 1. */
typedef struct {
	uint32_t position, last_write, last_read;
	const Instr *last_killer;
} SccHistory;

typedef struct {
	Pass *pass;
	Function *fn;
	PhysicalRegs physical;
	uint32_t reg_count; /* on entry: the tables leave out newer registers */

	/* constants.c */
	const Block **constant_seen_in; /* by virtual register */
	RegList prolonged;		/* for drop_stale_kills */

	/* multiply_add.c */
	uint32_t *physical_mentions; /* by register; nullptr until needed */

	/* copies.c */
	SeenCopy **copies_of; /* by virtual register, and one more for all physical ones */
	VECTOR(SavedRegister) saved;

	/* compares.c */
	SccHistory scc, *scc_before; /* the second by instruction */
} Peephole;

/* Each returns whether it changed or erased the instruction. */
bool shorten_copy_chains(Pass *pass, Instr *instr);
bool drop_needless_copy(Peephole *all, Instr *copy);
bool drop_needless_compare(Peephole *all, Instr *instr);

/* Notes the constant that `instr` defines, or folds into it one defined earlier in its block. */
void fold_local_constants(Peephole *all, Instr *instr);

/* Folds `constant`, the value of all of the register that `use` names. */
bool fold_into_multiply_add(Peephole *all, const Operand *use, int64_t constant);

bool scc_may_be_read_after(const Instr *instr);

/* For each instruction that stays, after the rules have seen it. */
void follow_saved_registers(Peephole *all, const Instr *instr);
void follow_scc(Peephole *all, const Instr *instr);

#endif
