#include "passes/shared/reuse.h"

static bool is_virtual_result(const Operand *operand)
{
	return is_def(operand) && is_virtual(operand);
}

bool instrs_compute_alike(const Instr *a, const Instr *b)
{
	if (a->opcode != b->opcode || a->operand_count != b->operand_count)
		return false;
	for (unsigned i = 0; i < a->operand_count; i++)
		if (!(is_virtual_result(&a->operands[i]) && is_virtual_result(&b->operands[i])) &&
		    !operand_equal(&a->operands[i], &b->operands[i]))
			return false;
	return true;
}

Verdict check_as_defined(Pass *pass, const Instr *earlier, const Instr *later)
{
	for (unsigned i = 0; i < MIN(earlier->operand_count, later->operand_count); i++) {
		const Operand *source = &later->operands[i];

		if (is_use(source) && !is_undef(source) && is_undef(&earlier->operands[i]))
			return DECLINE(pass, "the earlier instruction reads %s as undef",
				       describe_reg(pass, source->reg));
	}
	return APPLIED;
}

static bool is_placed(const VirtualReg *reg)
{
	return reg->reg_class || reg->bank;
}

bool reg_can_stand_for(const Function *fn, Reg kept, Reg other)
{
	const VirtualReg *a = reg_info(fn, kept), *b = reg_info(fn, other);

	if (a->type.kind && b->type.kind && !type_equal(a->type, b->type))
		return false;
	if (!is_placed(a) || !is_placed(b))
		return true;
	if (a->reg_class || b->reg_class)
		return class_common(a->reg_class, b->reg_class);
	return a->bank == b->bank;
}

void reg_narrow_like(Function *fn, Reg kept, Reg other)
{
	VirtualReg *narrowed = reg_info(fn, kept);
	const VirtualReg *model = reg_info(fn, other);

	if (model->type.kind)
		narrowed->type = model->type;
	if (is_placed(narrowed)) {
		reg_constrain(fn, kept, model->reg_class);
	} else {
		narrowed->reg_class = model->reg_class;
		narrowed->bank = model->bank;
	}
}

void reg_take_over(Function *fn, Reg kept, Reg other)
{
	reg_narrow_like(fn, kept, other);
	reg_replace(fn, other, kept);
	reg_clear_kills(fn, kept);
}

Verdict decline_unlike_regs(Pass *pass, Reg kept, Reg other)
{
	const RegClass a = reg_class(pass->fn, kept), b = reg_class(pass->fn, other);

	if (a && b)
		return DECLINE(pass, "%s is %.*s and %s is %.*s, and no register is both",
			       describe_reg(pass, kept), STR_ARG(class_name(a)),
			       describe_reg(pass, other), STR_ARG(class_name(b)));
	return DECLINE(pass, "%s and %s differ in type or register bank", describe_reg(pass, kept),
		       describe_reg(pass, other));
}
