/* With true16, a 16-bit value fills a whole SGPR but only half a VGPR. */
#include "passes/shared/legalize/operands.h"

void legalize_operand_width(Instr *instr, unsigned index)
{
	Function *fn = instr_function(instr);
	const Operand *operand = &instr->operands[index];

	if (!subtarget_uses_true16(&fn->target) || !is_use(operand) || !is_virtual(operand) ||
	    !reg_is_vgpr(fn, operand->reg) || !class_is_vector(declared_class(operand)))
		return;

	const unsigned has = class_bits(operand_class(fn, operand));
	const unsigned takes = class_bits(declared_class(operand));

	if (takes == 16 && has > 16) {
		operand_set_subreg(operand, subreg_compose(operand->subreg, SUB_lo16));
	} else if (takes == 32 && has == 16) {
		operand_set_reg(operand, widen_half(cursor_before(instr), read_again(fn, operand)));
		operand_set_subreg(operand, NO_SUBREG);
	}
}

void legalize_operand_widths(Instr *instr)
{
	for (unsigned i = 1; i < instr->operand_count; i++)
		legalize_operand_width(instr, i);
}
