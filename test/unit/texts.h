/* Whole files taken through the reader and the printer, for unit tests. */
#ifndef TEST_UNIT_TEXTS_H
#define TEST_UNIT_TEXTS_H

#include "mir/text/print.h"
#include "mir/verify/verify.h"
#include "test/unit/unit.h"

typedef struct {
	bool loaded;
	Str printed, upgraded, messages; /* the first without the module */
} Outcome;

static inline bool load_functions(MirFile *file, Diagnostics *diagnostics, Buffer *printed)
{
	bool loaded = true;

	for (size_t i = 0; i < mir_file_function_count(file); i++) {
		Function *fn = mir_file_parse_function(file, i, diagnostics);

		loaded &= fn && verify_function(fn, (VerifyOptions){}, diagnostics);
		if (loaded)
			print_function(printed, fn, true);
		if (fn)
			function_destroy(fn);
	}
	return mir_file_finish(file, diagnostics) && loaded;
}

static inline Outcome load_text(Arena *arena, LoadOptions options, Str text)
{
	Source source;
	Diagnostics diagnostics = { .source = &source };
	Buffer printed = {}, upgraded = {};

	source_from_text(&source, "in", text);

	MirFile *file = mir_file_open(&options, &diagnostics);
	const bool loaded = file && load_functions(file, &diagnostics, &printed);

	if (loaded)
		print_upgraded(&upgraded, file);
	if (file)
		mir_file_close(file);
	source_release(&source);
	return (Outcome){ loaded, arena_adopt(arena, &printed), arena_adopt(arena, &upgraded),
			  arena_adopt(arena, &diagnostics.text) };
}

static inline void assert_refused(LoadOptions options, Str text, const char *message)
{
	Arena arena = {};
	const Outcome outcome = load_text(&arena, options, text);

	ck_assert_msg(!outcome.loaded && str_find(outcome.messages, str_of(message)),
		      "expected '%s' for:\n%.*s\nfound: %s", message, STR_ARG(text),
		      outcome.messages.data);
	arena_release(&arena);
}

#endif
