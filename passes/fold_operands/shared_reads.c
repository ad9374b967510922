/*
 * gfx908 has no move from AGPR to AGPR, so each PHI input costs a read into a VGPR and a write.
 * Where several of a block's PHIs take the same word of a tuple, one read can serve them all.
 */
#include "passes/fold_operands/fold.h"

FOLD_RULE(share_agpr_read, "on gfx908, read once a word of a tuple that several AGPR PHIs take");

/*
 * The inputs, by the word that they name.  The order of the slots decides how the new registers are
 * numbered, so the hash, the probing and the growth give llc's order.
 */
typedef struct {
	OperandList *slots;
	uint32_t count, capacity;
} Words;

enum { FIRST_CAPACITY = 64 };

static uint32_t word_hash(const Operand *input)
{
	const uint64_t key = (uint64_t)(input->reg * 37U) << 32 | (uint32_t)(input->subreg * 37U);
	const uint64_t mixed = key * UINT64_C(0xbf58476d1ce4e5b9);

	return (uint32_t)(mixed ^ mixed >> 31);
}

static OperandList *slot_for(const Words *words, const Operand *input)
{
	for (uint32_t at = word_hash(input), step = 1;; at += step++) {
		OperandList *slot = &words->slots[at & (words->capacity - 1)];

		if (!slot->count || operand_equal(slot->items[0], input))
			return slot;
	}
}

static void grow(Arena *arena, Words *words)
{
	const Words old = *words;

	words->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
	words->slots = ARENA_ARRAY(arena, OperandList, words->capacity);
	for (uint32_t i = 0; i < old.capacity; i++)
		if (old.slots[i].count)
			*slot_for(words, old.slots[i].items[0]) = old.slots[i];
}

static void add_input(Arena *arena, Words *words, const Operand *input)
{
	const bool is_new = !words->capacity || !slot_for(words, input)->count;

	if (is_new && 4 * ++words->count >= 3 * words->capacity)
		grow(arena, words);

	OperandList *slot = slot_for(words, input);

	vector_push(arena, slot, input);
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
	for (uint32_t i = 0; i < words.capacity; i++)
		if (words.slots[i].count > 1)
			TRY_WITH(pass, share_agpr_read, words.slots[i].items[0]->parent, pass,
				 &words.slots[i]);
}
