/* Instructions whose result is known: a constant, or one of their own sources. */
#include "passes/fold_operands/fold.h"

FOLD_RULE(evaluate_constants, "replace a bit operation on constants with a move of the result");
FOLD_RULE(apply_identity, "replace AND, OR or XOR with 0 or -1 by a move of the result");
FOLD_RULE(collapse_select, "replace a select between equal values with a move");
FOLD_RULE(drop_zero_extension, "erase an AND with 0xffff whose source has no high bits");

typedef enum : uint8_t {
	AND,
	OR,
	XOR,
	NOT,
	SHIFT_LEFT,
	SHIFT_RIGHT,
	SHIFT_RIGHT_SIGNED
} OperationKind;

typedef enum {
	PLAIN = 0,
	SWAPS_SOURCES = 1 << 0,
	INVERTS_SECOND = 1 << 1,
	INVERTS_RESULT = 1 << 2,
} Twist;

typedef struct {
	Opcode opcode;
	OperationKind kind;
	uint8_t twists; /* Twist */
} Operation;

/* A vector opcode stands for its 64-bit encoding too. */
static const Operation operations[] = {
	{ OP_S_AND_B32, AND, PLAIN },
	{ OP_S_OR_B32, OR, PLAIN },
	{ OP_S_XOR_B32, XOR, PLAIN },
	{ OP_S_NOT_B32, NOT, PLAIN },
	{ OP_S_NAND_B32, AND, INVERTS_RESULT },
	{ OP_S_NOR_B32, OR, INVERTS_RESULT },
	{ OP_S_XNOR_B32, XOR, INVERTS_RESULT },
	{ OP_S_ANDN2_B32, AND, INVERTS_SECOND },
	{ OP_S_ORN2_B32, OR, INVERTS_SECOND },
	{ OP_S_LSHL_B32, SHIFT_LEFT, PLAIN },
	{ OP_S_LSHR_B32, SHIFT_RIGHT, PLAIN },
	{ OP_S_ASHR_I32, SHIFT_RIGHT_SIGNED, PLAIN },
	{ OP_V_AND_B32_e32, AND, PLAIN },
	{ OP_V_OR_B32_e32, OR, PLAIN },
	{ OP_V_XOR_B32_e32, XOR, PLAIN },
	{ OP_V_NOT_B32_e32, NOT, PLAIN },
	{ OP_V_LSHL_B32_e32, SHIFT_LEFT, PLAIN },
	{ OP_V_LSHR_B32_e32, SHIFT_RIGHT, PLAIN },
	{ OP_V_ASHR_I32_e32, SHIFT_RIGHT_SIGNED, PLAIN },
	{ OP_V_LSHLREV_B32_e32, SHIFT_LEFT, SWAPS_SOURCES },
	{ OP_V_LSHRREV_B32_e32, SHIFT_RIGHT, SWAPS_SOURCES },
	{ OP_V_ASHRREV_I32_e32, SHIFT_RIGHT_SIGNED, SWAPS_SOURCES },
};

static const Operation *operation_of(const Instr *instr)
{
	const Opcode shorter = opcode_related(instr->opcode, RELATION_e32);

	for (size_t i = 0; i < COUNT_OF(operations); i++)
		if (operations[i].opcode == instr->opcode || operations[i].opcode == shorter)
			return &operations[i];
	return nullptr;
}

/* A shift reads the low five bits of its distance. */
static uint32_t operate(OperationKind kind, uint32_t left, uint32_t right)
{
	switch (kind) {
	case AND:
		return left & right;
	case OR:
		return left | right;
	case XOR:
		return left ^ right;
	case SHIFT_LEFT:
		return left << (right & 31);
	case SHIFT_RIGHT:
		return left >> (right & 31);
	default:
		return (uint32_t)((int32_t)left >> (right & 31));
	}
}

static int64_t result_of(const Operation *operation, const int64_t *sources)
{
	if (operation->kind == NOT)
		return ~sources[0];

	const bool swaps = operation->twists & SWAPS_SOURCES;
	const uint32_t left = (uint32_t)sources[swaps], right = (uint32_t)sources[!swaps];
	const uint32_t result =
		operate(operation->kind, left, operation->twists & INVERTS_SECOND ? ~right : right);

	return (int32_t)(operation->twists & INVERTS_RESULT ? ~result : result);
}

static Opcode move_for(const Instr *instr)
{
	if (instr->opcode == OP_V_CNDMASK_B64_PSEUDO)
		return OP_V_MOV_B64_PSEUDO;
	return instr_is(instr, TRAIT_salu) ? OP_S_MOV_B32 : OP_V_MOV_B32_e32;
}

static Verdict reduce_to(Pass *pass, Instr *instr, const Operand *kept)
{
	reduce_to_move(instr, is_reg(kept) ? OP_COPY : move_for(instr), kept);
	return APPLIED_AS(pass, "the result is %s", describe_operand(pass, &instr->operands[1]));
}

static Verdict check_flags_unused(Pass *pass, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_implicit(operand) && is_def(operand) && !is_dead(operand))
			return DECLINE(pass, "it also defines %s, which is not marked dead",
				       describe_operand(pass, operand));
	return APPLIED;
}

static Verdict evaluate_constants(Pass *pass, Instr *instr, int64_t result)
{
	if (check_flags_unused(pass, instr) == DECLINED)
		return DECLINED;
	operand_set_imm(&instr->operands[1], result);
	return reduce_to(pass, instr, &instr->operands[1]);
}

static Verdict apply_identity(Pass *pass, Instr *instr, OperationKind kind, unsigned constant_index,
			      int32_t constant)
{
	const bool changes_nothing = constant == (kind == AND ? -1 : 0);
	const bool decides = kind != XOR && constant == (kind == AND ? 0 : -1);

	if (!changes_nothing && !decides)
		return UNRELATED;
	if (check_flags_unused(pass, instr) == DECLINED)
		return DECLINED;
	if (changes_nothing)
		return reduce_to(pass, instr, &instr->operands[3 - constant_index]);
	reduce_to_move(instr, move_for(instr), &instr->operands[constant_index]);
	return APPLIED_AS(pass, "the result is %d", constant);
}

void try_evaluate(Folder *folder, Instr *instr)
{
	Pass *pass = folder->pass;
	const Operation *operation = operation_of(instr);
	int64_t sources[2] = {};

	if (!operation)
		return;

	const OperationKind kind = operation->kind;
	const bool first = operand_constant(folder->fn, &instr->operands[1], &sources[0]);
	const bool second =
		kind == NOT ? first
			    : operand_constant(folder->fn, &instr->operands[2], &sources[1]);

	if (first && second)
		TRY_WITH(pass, evaluate_constants, instr, pass, instr,
			 result_of(operation, sources));
	else if ((first || second) && kind <= XOR && operation->twists == PLAIN)
		TRY_WITH(pass, apply_identity, instr, pass, instr, kind, first ? 1 : 2,
			 (int32_t)sources[second]);
}

/* ---- Selects ---- */

static bool hold_same_value(const Function *fn, const Operand *a, const Operand *b)
{
	int64_t first, second;

	return operand_equal(a, b) || (operand_constant(fn, a, &first) &&
				       operand_constant(fn, b, &second) && first == second);
}

static Verdict collapse_select(Pass *pass, Instr *select)
{
	const Operand *if_clear = instr_named(select, NAME_src0);

	if (!hold_same_value(pass->fn, if_clear, instr_named(select, NAME_src1)))
		return UNRELATED;
	if (instr_has_modifiers(select))
		return DECLINE(pass, "a move cannot carry neg or abs");
	return reduce_to(pass, select, if_clear);
}

void try_collapse_select(Folder *folder, Instr *instr)
{
	TRY(folder->pass, collapse_select, instr);
}

/* ---- Zero extension ---- */

/* Later processors keep the high half of the register instead. */
static bool clears_high_half(const Subtarget *target, const Instr *instr)
{
	return (target->generation <= GFX9 && instr_is(instr, TRAIT_clears_high_half_to_gfx9)) ||
	       (target->generation == GFX8 && instr_is(instr, TRAIT_clears_high_half_on_gfx8));
}

static Verdict drop_zero_extension(Folder *folder, Instr *mask)
{
	Pass *pass = folder->pass;
	const Operand *source = &mask->operands[2];
	const Instr *definition = reg_definition(folder->fn, source->reg);

	if (!definition || definition->operands[0].reg != source->reg || source->subreg ||
	    !clears_high_half(folder->target, definition))
		return DECLINE(pass, "the high half of %s may not be zero on %.*s",
			       describe_operand(pass, source),
			       STR_ARG(subtarget_name(folder->target)));
	if (!is_virtual(&mask->operands[0]))
		return DECLINE(pass, "the result is a physical register");

	const Reg narrow = source->reg;
	const bool was_last_use = is_kill(source);

	erase_in_favour_of(folder, mask, narrow);
	if (!was_last_use)
		reg_clear_kills(folder->fn, narrow);
	return APPLIED;
}

bool try_drop_zero_extension(Folder *folder, Instr *instr)
{
	int64_t constant;

	return (instr->opcode == OP_V_AND_B32_e32 || instr->opcode == OP_V_AND_B32_e64) &&
	       operand_constant(folder->fn, &instr->operands[1], &constant) && constant == 0xffff &&
	       is_reg(&instr->operands[2]) &&
	       TRY_WITH(folder->pass, drop_zero_extension, instr, folder, instr);
}
