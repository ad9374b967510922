/* An instruction, and questions about it.  Change it only through mir/edit.h. */
#ifndef MIR_INSTR_H
#define MIR_INSTR_H

#include "mir/memory.h"
#include "mir/operand.h"
#include "mir/target/opcode.h"

typedef enum {
	INSTR_FRAME_SETUP = 1 << 0,
	INSTR_FRAME_DESTROY = 1 << 1,
	INSTR_BUNDLED_WITH_PREVIOUS = 1 << 2,
	INSTR_BUNDLED_WITH_NEXT = 1 << 3,
	INSTR_NO_NANS = 1 << 4,
	INSTR_NO_INFINITIES = 1 << 5,
	INSTR_NO_SIGNED_ZEROS = 1 << 6,
	INSTR_ALLOW_RECIPROCAL = 1 << 7,
	INSTR_CONTRACT = 1 << 8,
	INSTR_APPROXIMATE = 1 << 9,
	INSTR_REASSOCIATE = 1 << 10,
	INSTR_NO_UNSIGNED_WRAP = 1 << 11,
	INSTR_NO_SIGNED_WRAP = 1 << 12,
	INSTR_EXACT = 1 << 13,
	INSTR_NO_FP_EXCEPTION = 1 << 14,
	INSTR_NO_MERGE = 1 << 15,
	INSTR_UNPREDICTABLE = 1 << 16,
	INSTR_NOT_CONVERGENT = 1 << 17,
	INSTR_NON_NEGATIVE = 1 << 18,
	INSTR_DISJOINT = 1 << 19,
	INSTR_NO_UNSIGNED_SIGNED_WRAP = 1 << 20,
	INSTR_SAME_SIGN = 1 << 21,
	INSTR_IN_BOUNDS = 1 << 22,
	INSTR_LIVE_RANGE_SPLIT = 1 << 23,

	INSTR_BUNDLED = INSTR_BUNDLED_WITH_PREVIOUS | INSTR_BUNDLED_WITH_NEXT,
} InstrFlag;

enum { OPERAND_LIMIT = UINT16_MAX - 1 };

struct Instr {
	Instr *previous, *next;
	Block *block; /* nullptr once erased */
	const Operand *operands;
	const MemoryOperand *memory;
	const Symbol *debug_location; /* or nullptr */
	const Symbol *annotations;    /* pcsections, mmra and the like, as printed; or nullptr */
	Opcode opcode;
	uint16_t operand_count, operand_capacity;
	uint16_t memory_count;
	uint32_t flags; /* InstrFlag */
	uint32_t id;	/* dense and never reused, for a pass's side tables */
	Loc loc;
};

#define for_each_operand(operand, instr)                                                           \
	for (const Operand *operand = (instr)->operands;                                           \
	     operand < (instr)->operands + (instr)->operand_count; operand++)

static inline unsigned operand_index(const Operand *operand)
{
	return (unsigned)(operand - operand->parent->operands);
}

static inline const Operand *operand_tied_to(const Operand *operand)
{
	return &operand->parent->operands[operand->tie - 1];
}

/* nullptr if the opcode has no operand of that name. */
static inline const Operand *instr_named(const Instr *instr, OperandName name)
{
	const int index = opcode_operand_index(instr->opcode, name);

	return index == NO_OPERAND ? nullptr : &instr->operands[index];
}

/* The value of a named immediate such as clamp, or 0 if the opcode has none. */
static inline int64_t instr_named_imm(const Instr *instr, OperandName name)
{
	const Operand *operand = instr_named(instr, name);

	return operand && is_imm(operand) ? operand->imm : 0;
}

/* Of this instruction's own opcode; see bundle_has. */
static inline bool instr_is(const Instr *instr, Trait trait)
{
	return opcode_is(instr->opcode, trait);
}

/* Some opcodes restrict their registers beyond the class, and there `renamable` means nothing. */
static inline bool operand_can_be_renamed(const Operand *operand)
{
	return is_physical(operand) &&
	       !instr_is(operand->parent, is_def(operand) ? TRAIT_extra_def_allocation
							  : TRAIT_extra_source_allocation);
}

/* For the first instruction of a bundle, whether any member has the trait; else as instr_is. */
static inline bool bundle_has(const Instr *instr, Trait trait)
{
	if ((instr->flags & INSTR_BUNDLED) == INSTR_BUNDLED_WITH_NEXT)
		while (!instr_is(instr, trait) && instr->flags & INSTR_BUNDLED_WITH_NEXT)
			instr = instr->next;
	return instr_is(instr, trait);
}

/* The next instruction that is not in the same bundle. */
static inline Instr *bundle_next(const Instr *instr)
{
	while (instr->flags & INSTR_BUNDLED_WITH_NEXT)
		instr = instr->next;
	return instr->next;
}

/* The first instruction of the bundle that holds `instr`.  nullptr stays nullptr. */
static inline Instr *bundle_first(Instr *instr)
{
	while (instr && instr->flags & INSTR_BUNDLED_WITH_PREVIOUS)
		instr = instr->previous;
	return instr;
}

static inline bool instr_is_copy(const Instr *instr)
{
	return instr->opcode == OP_COPY;
}

static inline bool instr_is_phi(const Instr *instr)
{
	return instr->opcode == OP_PHI || instr->opcode == OP_G_PHI;
}

static inline bool instr_is_inline_asm(const Instr *instr)
{
	return instr->opcode == OP_INLINEASM || instr->opcode == OP_INLINEASM_BR;
}

static inline bool instr_is_debug(const Instr *instr)
{
	return instr_is(instr, TRAIT_debug);
}

/* The operands before the implicit registers, and the definitions among them. */
unsigned instr_explicit_count(const Instr *instr);
unsigned instr_explicit_def_count(const Instr *instr);

/* REG_SEQUENCE and PHI follow each input with the part, or the block, that it is for. */
#define for_each_input(input, instr)                                                               \
	for (const Operand *input = (instr)->operands + 1,                                         \
			   *input##_end = (instr)->operands + instr_explicit_count(instr);         \
	     input < input##_end; input += 2)

/* Whether the immediate at `index` stands for a subregister index. */
static inline bool opcode_takes_subreg_index(Opcode opcode, unsigned index)
{
	if (opcode == OP_REG_SEQUENCE)
		return index && index % 2 == 0;
	return (opcode == OP_EXTRACT_SUBREG || opcode == OP_INSERT_SUBREG ||
		opcode == OP_SUBREG_TO_REG) &&
	       index + 1 == opcode_operand_count(opcode);
}

/* Whether it has implicit registers beyond those that its opcode declares. */
bool instr_has_extra_implicit_operands(const Instr *instr);

/* The first operand that uses, or defines, a register overlapping `reg`; or nullptr. */
const Operand *instr_find_use(const Instr *instr, Reg reg);
const Operand *instr_find_def(const Instr *instr, Reg reg);

/* Whether it writes any part of `reg`, through an operand or a call's register mask. */
bool instr_modifies(const Instr *instr, Reg reg);

/* These look into bundles and inline assembly. */
bool instr_may_load(const Instr *instr);
bool instr_may_store(const Instr *instr);
bool instr_has_side_effects(const Instr *instr);
bool instr_is_convergent(const Instr *instr);
bool instr_may_raise_fp_exception(const Instr *instr);

/* A load that cannot trap and gives the same value wherever it is placed. */
bool instr_is_invariant_load(const Instr *instr);

/* Whether it does nothing but compute its results, perhaps with plain loads. */
bool instr_is_pure(const Instr *instr);

#endif
