/* The key calledGlobals, which names each call by its place: a block, and an offset in it. */
#include "mir/text/load/steps.h"

static void load_entry(Parser *parser, CalledGlobal *entry, const Instr *const *instrs)
{
	const Block *block =
		entry->block < parser->blocks.count ? parser->blocks.items[entry->block] : nullptr;
	const MirFile *file = parser->file;
	const Str callee = name_quoted(&parser->scratch, entry->callee.text);

	/* So far the ids of instructions follow the order of the text. */
	if (block && block->first && entry->offset <= block->last->id - block->first->id)
		entry->call = instrs[block->first->id + entry->offset];
	if (!entry->call || !instr_is(entry->call, TRAIT_call))
		fail_at(&parser->scanner, entry->loc, "block %u has no call at offset %u",
			entry->block, entry->offset);
	if (!entry->callee.text.size ||
	    (file->has_module && !ir_find_global(&file->module, callee)))
		fail_at(&parser->scanner, entry->callee.loc, "no global is called '%.*s'",
			STR_ARG(entry->callee.text));
}

void load_called_globals(Parser *parser)
{
	if (!parser->keys->called_globals.count)
		return;

	const Instr **instrs =
		ARENA_ARRAY(&parser->scratch, const Instr *, parser->fn->instr_count);

	for_each_block (block, parser->fn)
		for_each_instr (instr, block)
			instrs[instr->id] = instr;
	for_each (entry, &parser->keys->called_globals)
		load_entry(parser, entry, instrs);
}
