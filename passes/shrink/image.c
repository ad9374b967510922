/* Image instructions whose separately listed (NSA) address registers turn out to be adjacent. */
#include "passes/shrink/shrink.h"

SHRINK_RULE(join_image_address, "give an NSA image instruction one tuple as its address");
static Verdict join_image_address(Pass *pass, Instr *image, Opcode opcode)
{
	const Operand *first = instr_named(image, NAME_vaddr0);
	const Operand *end = instr_named(image, NAME_srsrc);
	const unsigned start = physical_first_half(first->reg);
	OperandFlags shared = FLAG_KILL | FLAG_UNDEF;
	unsigned halves = 0;

	for (const Operand *part = first; part < end; part++) {
		if (physical_first_half(part->reg) != start + halves)
			return DECLINE(pass, "%s does not directly follow %s",
				       describe_operand(pass, part),
				       describe_operand(pass, part - 1));
		halves += physical_half_count(part->reg);
		shared &= part->flags;
	}

	const unsigned index = operand_index(first);
	const Reg tuple = physical_at(start, halves);

	if (!tuple || !class_contains(subtarget_operand_class(pass->target, opcode, index), tuple))
		return DECLINE(pass, "the registers form no address that %s takes",
			       describe_opcode(pass, opcode));
	for (size_t extra = (size_t)(end - first) - 1; extra; extra--)
		instr_remove_operand(image, index + 1);
	operand_replace(first, reg_operand(tuple, NO_SUBREG, shared));
	instr_set_opcode(image, opcode);
	return APPLIED;
}

void shrink_image(Pass *pass, Instr *instr)
{
	const Opcode opcode = opcode_related(instr->opcode, RELATION_sequential_address);

	if (opcode && is_allocated(pass->fn) && pass->target->generation >= GFX10)
		TRY_WITH(pass, join_image_address, instr, pass, instr, opcode);
}
