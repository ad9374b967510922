#include "src/mirreduce/draft.h"

#include "mir/text/file.h"
#include "mir/text/print.h"

DraftFunction draft_function(Arena *arena, const Function *fn)
{
	Buffer text = { 0 };

	print_function(&text, fn, true);
	return (DraftFunction){ arena_copy(arena, fn->name), arena_adopt(arena, &text) };
}

/* The input's own CHECK lines would not suit the result. */
static Str without_comments(Arena *arena, Str rest)
{
	Buffer text = { 0 };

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
