#include "mir/interpret/identical.h"

static bool same_operand(const Operand *a, const Operand *b)
{
	if (a->kind == OPERAND_BLOCK && b->kind == OPERAND_BLOCK)
		return a->block->number == b->block->number;
	if (!operand_equal(a, b) || is_undef(a) != is_undef(b))
		return false;
	return !is_virtual(a) || reg_class(instr_function(a->parent), a->reg) ==
					 reg_class(instr_function(b->parent), b->reg);
}

static bool same_instr(const Instr *a, const Instr *b)
{
	if (a->opcode != b->opcode || a->flags != b->flags || a->operand_count != b->operand_count)
		return false;
	for (unsigned i = 0; i < a->operand_count; i++)
		if (!same_operand(&a->operands[i], &b->operands[i]))
			return false;
	return true;
}

static bool same_block(const Block *a, const Block *b)
{
	const Instr *in_a = a->first, *in_b = b->first;

	for (; in_a && in_b && same_instr(in_a, in_b); in_b = in_b->next)
		in_a = in_a->next;
	return !in_a && !in_b && a->number == b->number;
}

bool functions_are_identical(const Function *a, const Function *b)
{
	const Block *in_a = a->first_block, *in_b = b->first_block;

	for (; in_a && in_b && same_block(in_a, in_b); in_b = in_b->next)
		in_a = in_a->next;
	return !in_a && !in_b && memcmp(&a->info.mode, &b->info.mode, sizeof a->info.mode) == 0;
}
