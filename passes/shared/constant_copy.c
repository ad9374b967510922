#include "passes/shared/constant_copy.h"

#include "mir/encoding.h"
#include "passes/shared/moves.h"

bool defined_constant(const Instr *instr, int64_t *value)
{
	const bool reverses = instr_is(instr, TRAIT_reverses_word);
	const bool inverts = instr_is(instr, TRAIT_inverts_word);

	if (!reverses && !inverts && !instr_is(instr, TRAIT_loads_constant))
		return false;

	const Operand *source = &instr->operands[instr->opcode == OP_V_MOV_B16_t16_e64 ? 2 : 1];

	if (!is_virtual(instr->operands) || !is_imm(source) || instr_has_modifiers(instr))
		return false;
	*value = source->imm;
	if (reverses)
		*value = (int32_t)reverse_bits((uint32_t)source->imm);
	if (inverts)
		*value = (int32_t)~(uint32_t)source->imm;
	return true;
}

typedef struct {
	Opcode opcode;
	Reg result;
} Move;

/* No instruction writes just half of a scalar or accumulator register, so a move takes it all. */
static Verdict choose_physical_move(Pass *pass, const Instr *copy, Move *move)
{
	const Reg named = copy->operands[0].reg;
	const bool is_half = subreg_bits(copy->operands[1].subreg) == 16;

	move->result = is_half ? physical_at(physical_first_half(named), 2) : named;
	move->opcode =
		is_half && reg_is_agpr(pass->fn, named) ? OP_V_ACCVGPR_WRITE_B32_e64 : OP_S_MOV_B32;
	if ((is_half && physical_half_count(named) != 1) ||
	    !class_contains(subtarget_operand_class(pass->target, move->opcode, 0), move->result))
		return DECLINE(pass, "%s is physical, and not a 32-bit scalar register",
			       describe_reg(pass, named));
	return APPLIED;
}

static Verdict choose_move(Pass *pass, const Instr *copy, Move *move)
{
	static const Opcode moves[] = { OP_S_MOV_B32, OP_V_MOV_B32_e32, OP_S_MOV_B64,
					OP_V_MOV_B64_PSEUDO, OP_V_ACCVGPR_WRITE_B32_e64 };
	const RegClass result_class = reg_class(pass->fn, copy->operands[0].reg);
	const bool is_half = subreg_bits(copy->operands[1].subreg) == 16;

	if (is_half && (is_virtual(copy->operands) || class_banks(result_class) & BANK_VGPR))
		return DECLINE(pass, "a move would overwrite the register's other half");
	if (!is_virtual(copy->operands))
		return choose_physical_move(pass, copy, move);
	for (size_t i = 0; i < COUNT_OF(moves); i++) {
		*move = (Move){ moves[i], copy->operands[0].reg };
		if (class_common(result_class, subtarget_operand_class(pass->target, moves[i], 0)))
			return APPLIED;
	}
	return DECLINE(pass, "no one move can write all of %s", describe_reg(pass, move->result));
}

bool fits_scalar_move(const Subtarget *target, int64_t value)
{
	return fits_unsigned(value, 32) || constant_is_inline(target, value, TYPE_literal_i64) ||
	       subtarget_has(target, FEATURE_64_bit_literals);
}

/* A constant with other uses stays where it is, so a second move must come cheap. */
static Verdict check_worth_repeating(Pass *pass, const Operand *source, int64_t constant)
{
	const unsigned bits = class_bits(reg_class(pass->fn, source->reg));

	if (reg_only_real_use(pass->fn, source->reg))
		return APPLIED;
	if (bits == 64 && source->subreg)
		return DECLINE(pass, "%s has other uses, which may need all 64 bits together",
			       describe_reg(pass, source->reg));
	if (bits == 32 && !constant_is_inline(pass->target, constant, TYPE_literal_i32))
		return DECLINE(pass, "%s has other uses, and each move would repeat the literal",
			       describe_reg(pass, source->reg));
	return APPLIED;
}

/* %k = S_MOV_B32 7; %v:vgpr_32 = COPY %k   =>   %v = V_MOV_B32_e32 7 */
RULE("peephole-opt,si-fix-sgpr-copies,si-legalize-phis", move_constant,
     "turn a copy of a constant into a move of it");
static Verdict move_constant(Pass *pass, Instr *copy, int64_t constant)
{
	const Operand *source = &copy->operands[1];
	Move move = {};
	int64_t value;

	if (!constant_part(constant, source->subreg, &value))
		return UNRELATED;
	if (check_worth_repeating(pass, source, constant) != APPLIED ||
	    choose_move(pass, copy, &move) != APPLIED)
		return DECLINED;

	const OperandType type = opcode_operand_type(move.opcode, 1);

	if (move.opcode == OP_S_MOV_B64 && !fits_scalar_move(pass->target, value) &&
	    reg_definition(pass->fn, source->reg)->opcode != OP_S_MOV_B64)
		move.opcode = OP_S_MOV_B64_IMM_PSEUDO;
	if (!type_takes_literal(type) && !constant_is_inline(pass->target, value, type))
		return DECLINE(pass, "%.*s takes only inline constants",
			       STR_ARG(opcode_name(move.opcode)));
	if (reg_is_virtual(move.result))
		reg_constrain(pass->fn, move.result,
			      subtarget_operand_class(pass->target, move.opcode, 0));
	operand_set_reg(copy->operands, move.result);
	operand_set_imm(source, value);
	instr_set_opcode(copy, move.opcode);
	instr_append_implicit_operands(copy);
	return APPLIED;
}

bool fold_constant_into_copy(Pass *pass, Instr *copy, int64_t constant)
{
	return TRY_WITH(pass, move_constant, copy, pass, copy, constant);
}
