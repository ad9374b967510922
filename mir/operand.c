#include "mir/operand.h"

static bool symbol_equal(const Symbol *a, const Symbol *b)
{
	return a == b || (a && b && str_equal(a->text, b->text));
}

bool operand_equal(const Operand *a, const Operand *b)
{
	if (a->kind != b->kind || a->target_flags != b->target_flags)
		return false;
	if (is_reg(a))
		return a->reg == b->reg && a->subreg == b->subreg && is_def(a) == is_def(b);
	if (a->kind == OPERAND_BLOCK)
		return a->block == b->block;
	return a->index == b->index && a->imm == b->imm && symbol_equal(a->symbol, b->symbol);
}

bool mask_operand_clobbers(const Operand *mask, Reg physical)
{
	return mask->symbol ? !bitset_has(mask->symbol->registers, physical)
			    : !mask_preserves((RegMask)mask->index, physical);
}
