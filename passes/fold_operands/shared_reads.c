/*
 * gfx908 has no move from AGPR to AGPR, so each PHI input costs a read into a VGPR and a write.
 * Where several of a block's PHIs take the same word of a tuple, one read can serve them all.
 */
#include "passes/fold_operands/fold.h"
#include "passes/shared/slot_table.h"

FOLD_RULE(share_agpr_read, "on gfx908, read once a word of a tuple that several AGPR PHIs take");

/* The inputs, by the word that they name.  The slots' order numbers the new registers. */
typedef struct {
	SlotTable slots;
	VECTOR(OperandList) inputs; /* by a slot's number, less one */
} Words;

static void add_input(Arena *arena, Words *words, const Operand *input)
{
	const uint32_t number =
		slot_table_add(arena, &words->slots, key_of_part(input->reg, input->subreg));

	if (number > words->inputs.count)
		vector_push(arena, &words->inputs, (OperandList){});
	assert(words->inputs.items && "every number has a list");
	vector_push(arena, &words->inputs.items[number - 1], input);
}

static Verdict share_agpr_read(Pass *pass, const OperandList *inputs)
{
	Function *fn = pass->fn;
	const Operand *first = inputs->items[0];
	const Instr *definition = reg_definition(fn, first->reg);
	const RegClass word = operand_class(fn, first);

	if (!definition || !class_includes(CLASS_AGPR_32, word))
		return DECLINE(pass, "%s is not one defined AGPR, which is what a read takes",
			       describe_operand(pass, first));

	const Cursor cursor =
		instr_is_phi(definition)
			? cursor_at(definition->block, block_first_non_phi(definition->block),
				    definition)
			: cursor_after(definition);
	const Reg read = reg_create(fn, CLASS_VGPR_32), written = reg_create(fn, word);

	/* A later run would forward a COPY, but leaves this. */
	BUILD(cursor, OP_V_ACCVGPR_READ_B32_e64, def_operand(read),
	      reg_operand(first->reg, first->subreg, 0));
	build_copy(cursor, written, use_operand(read));
	for_each (input, inputs) {
		operand_set_reg(*input, written);
		operand_set_subreg(*input, NO_SUBREG);
	}
	return APPLIED;
}

void try_share_agpr_reads(Folder *folder, Block *block)
{
	Pass *pass = folder->pass;
	Words words = {};

	if (subtarget_has(folder->target, FEATURE_gfx90a_insts))
		return;
	for_each_phi (phi, block)
		if (reg_is_agpr(folder->fn, phi->operands[0].reg))
			for_each_input (input, phi)
				if (input->subreg)
					add_input(pass->scratch, &words, input);
	for_each (slot, &words.slots) {
		const OperandList *inputs =
			slot->number ? &words.inputs.items[slot->number - 1] : nullptr;

		if (inputs && inputs->count > 1)
			TRY_WITH(pass, share_agpr_read, inputs->items[0]->parent, pass, inputs);
	}
}
