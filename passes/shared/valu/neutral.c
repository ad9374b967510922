/* COPY, PHI, REG_SEQUENCE and their like keep their opcodes: only the result changes its bank. */
#include "passes/shared/valu/lowering.h"

void copy_from_first_lane(Instr *copy)
{
	Function *fn = instr_function(copy);
	const Operand *source = &copy->operands[1];
	const unsigned bits = class_bits(operand_class(fn, source));
	const Reg scalar = reg_create(
		fn, bits <= 32 ? CLASS_SReg_32_XM0 : subtarget_class(&fn->target, BANK_SGPR, bits));

	build_first_lane(cursor_before(copy), scalar, source);
	operand_set_reg(source, scalar);
	operand_set_subreg(source, NO_SUBREG);
}

UNAVOIDABLE_RULE(BANK_PASSES, fill_physical_from_first_lane,
		 "read the first lane of a moved value that is copied to a physical SGPR");
static Verdict fill_physical_from_first_lane(Pass *pass, Instr *copy)
{
	if (!is_vector(pass->fn, &copy->operands[1]))
		return UNRELATED;
	copy_from_first_lane(copy);
	operand_set_flags(&copy->operands[0], FLAG_DEAD | FLAG_RENAMABLE, false);
	operand_set_flags(&copy->operands[1], FLAG_KILL | FLAG_UNDEF, false);
	return APPLIED_AS(pass, "%s cannot change its bank",
			  describe_reg(pass, copy->operands[0].reg));
}

/* A join that starts with an AGPR stays among AGPRs. */
static RegClass vector_result_class(const Function *fn, const Instr *instr)
{
	const bool among_agprs =
		instr_is(instr, TRAIT_joins_values) && reg_is_agpr(fn, instr->operands[1].reg);

	return class_in_bank(&fn->target, reg_class(fn, instr->operands[0].reg),
			     among_agprs ? BANK_AGPR : BANK_VGPR);
}

RULE(BANK_PASSES, forward_vector_source,
     "erase a copy whose result has moved to its source's bank, and read the source instead");
static Verdict forward_vector_source(ValuMove *move, Instr *copy)
{
	Pass *pass = move->pass;
	Function *fn = move->fn;
	const Reg result = copy->operands[0].reg;
	const Operand source = read_again(fn, &copy->operands[1]);
	const RegClass wanted = vector_result_class(fn, copy);

	if (!is_virtual(&source) || is_undef(&source))
		return DECLINE(pass, "%s is not defined by one instruction",
			       describe_reg(pass, source.reg));
	if (!class_common(wanted, reg_class(fn, source.reg)) ||
	    (source.subreg && subreg_offset(source.subreg)))
		return DECLINE(pass, "%s is not a whole %.*s",
			       describe_value(pass, &source, TYPE_unknown),
			       STR_ARG(class_name(wanted)));

	InstrList readers = {};

	queue_scalar_readers(move, result);
	instr_erase(copy);
	for_each_use (use, fn, result)
		vector_push(pass->scratch, &readers, use->parent);
	reg_replace(fn, result, source.reg);
	reg_clear_kills(fn, source.reg);
	reg_constrain(fn, source.reg, wanted);
	for_each (reader, &readers)
		legalize_operand_widths(*reader);
	return APPLIED;
}

static bool copies_half_vgpr(const Function *fn, const Instr *instr)
{
	const Operand *source = &instr->operands[1];

	return instr_is_copy(instr) && subtarget_uses_true16(&fn->target) && is_virtual(source) &&
	       reg_is_vgpr(fn, source->reg) && class_bits(reg_class(fn, source->reg)) <= 32 &&
	       class_bits(operand_class(fn, source)) == 16;
}

UNAVOIDABLE_RULE(
	BANK_PASSES, give_vector_result,
	"put the result of a copy, PHI or REG_SEQUENCE with a vector input in vector registers");
static Verdict give_vector_result(ValuMove *move, Instr *instr)
{
	Function *fn = move->fn;
	const Reg scalar = instr->operands[0].reg;
	Reg result;

	if (copies_half_vgpr(fn, instr)) {
		result = widen_half(cursor_before(instr), read_again(fn, &instr->operands[1]));
		instr_erase(instr);
		reg_replace(fn, scalar, result);
	} else {
		result = reg_create(fn, vector_result_class(fn, instr));
		reg_replace(fn, scalar, result);
		legalize_operands(move->pass, instr);
	}
	queue_scalar_readers(move, result);
	return APPLIED_AS(move->pass, "%s becomes a %.*s", describe_reg(move->pass, scalar),
			  STR_ARG(class_name(reg_class(fn, result))));
}

void move_bank_neutral(ValuMove *move, Instr *instr)
{
	Pass *pass = move->pass;

	if (!is_virtual(&instr->operands[0])) {
		if (instr_is_copy(instr))
			TRY(pass, fill_physical_from_first_lane, instr);
		return;
	}
	/* A PHI's copy from an AGPR can be queued twice; llc gives it a new result each time. */
	const bool may_be_requeued =
		instr_is_copy(instr) && reg_is_agpr(move->fn, instr->operands[1].reg);

	if (!(may_be_requeued || is_scalar(move->fn, &instr->operands[0])) ||
	    !vector_result_class(move->fn, instr))
		return;
	if (!instr_is_copy(instr) || !TRY_WITH(pass, forward_vector_source, instr, move, instr))
		TRY_WITH(pass, give_vector_result, instr, move, instr);
}
