#include "src/mirreduce/draft.h"

#include "mir/edit.h"
#include "mir/text/file.h"
#include "mir/text/print.h"

static bool declares_vcc(const Operand *operand)
{
	const Opcode opcode = operand->parent->opcode;
	const ImplicitRegisters declared =
		is_def(operand) ? opcode_implicit_defs(opcode) : opcode_implicit_uses(opcode);

	for (unsigned i = 0; i < declared.count; i++)
		if (declared.items[i] == REG_VCC)
			return true;
	return false;
}

/* In wave32, loading narrows an implicit $vcc to $vcc_lo, but llc loads only the former. */
static void widen_implicit_vcc(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_implicit(operand) && operand->reg == REG_VCC_LO && declares_vcc(operand))
			operand_set_reg(operand, REG_VCC);
}

DraftFunction draft_function(Arena *arena, Function *fn)
{
	Buffer text = {};

	if (fn->target.wave_size == 32)
		for_each_block (block, fn)
			for (const Instr *instr = block->first; instr; instr = bundle_next(instr))
				widen_implicit_vcc(instr);
	print_function(&text, fn, true);
	return (DraftFunction){ arena_copy(arena, fn->name), arena_adopt(arena, &text) };
}

/* The input's own CHECK lines would not suit the result. */
static Str without_comments(Arena *arena, Str rest)
{
	Buffer text = {};

	while (rest.size) {
		const Str line = str_split(&rest, '\n'), content = str_trim(line);

		if (content.size && content.data[0] != ';' && line.data[0] != '#')
			put_format(&text, "%.*s\n", STR_ARG(line));
	}
	return arena_adopt(arena, &text);
}

Draft draft_of(Arena *arena, const Specimen *specimen, Str heading)
{
	Draft draft = { .heading = heading,
			.module = without_comments(arena, specimen->file->module_text) };

	for_each (fn, &specimen->functions)
		vector_push(arena, &draft.functions, draft_function(arena, *fn));
	return draft;
}

Draft draft_copy(Arena *arena, const Draft *draft)
{
	Draft copy = { .heading = draft->heading, .module = arena_copy(arena, draft->module) };

	for_each (function, &draft->functions)
		vector_push(arena, &copy.functions,
			    (DraftFunction){ arena_copy(arena, function->name),
					     arena_copy(arena, function->text) });
	return copy;
}

void print_draft(Buffer *out, const Draft *draft)
{
	put_str(out, draft->heading);
	if (draft->module.size) {
		put_text(out, "--- |\n");
		put_str(out, draft->module);
		put_text(out, "...\n");
	}
	for_each (function, &draft->functions)
		put_str(out, function->text);
}
