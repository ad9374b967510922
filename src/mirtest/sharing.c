/*
 * A prefix can carry a function if all the RUN lines that have it print the same.  Each line takes
 * its first such prefix, as in LLVM's tests; but no line may end up with two, since its checker
 * would then look for the function twice.  So a choice that leads nowhere is taken back.
 */
#include "src/mirtest/sharing.h"

#include "src/mirtest/checker.h"

enum { ATTEMPT_LIMIT = 100000 };

typedef struct {
	Arena *arena;
	const Recordings *recordings;
	Str *patterns; /* the function in each recording; nullptr data if it is absent */
	bool *served;
	CheckBlocks *blocks;
	Str key;
	unsigned attempts;
	uint32_t stuck; /* the last recording that the search reached */
} Sharer;

static bool is_free_for(const Sharer *sharer, Str prefix, Str patterns)
{
	for (uint32_t i = 0; i < sharer->recordings->count; i++)
		if (list_has(&sharer->recordings->items[i].prefixes, prefix) &&
		    (sharer->served[i] || !sharer->patterns[i].data ||
		     !str_equal(sharer->patterns[i], patterns)))
			return false;
	return true;
}

static void mark_served(Sharer *sharer, Str prefix, bool served)
{
	for (uint32_t i = 0; i < sharer->recordings->count; i++)
		if (list_has(&sharer->recordings->items[i].prefixes, prefix))
			sharer->served[i] = served;
}

static bool serve_from(Sharer *sharer, uint32_t index)
{
	while (index < sharer->recordings->count &&
	       (sharer->served[index] || !sharer->patterns[index].data))
		index++;
	if (index == sharer->recordings->count)
		return true;

	const Recording *recording = &sharer->recordings->items[index];
	const Str name =
		recording->documents.functions.items[recording_find(recording, sharer->key)].name;

	sharer->stuck = MAX(sharer->stuck, index);
	for_each (prefix, &recording->prefixes) {
		if (++sharer->attempts > ATTEMPT_LIMIT ||
		    !is_free_for(sharer, *prefix, sharer->patterns[index]))
			continue;
		mark_served(sharer, *prefix, true);
		vector_push(sharer->arena, sharer->blocks,
			    (CheckBlock){ *prefix, name, sharer->patterns[index] });
		if (serve_from(sharer, index + 1))
			return true;
		sharer->blocks->count--;
		mark_served(sharer, *prefix, false);
	}
	return false;
}

bool share_prefixes(Test *test, const Recordings *recordings, const FunctionText *function,
		    CheckBlocks *blocks)
{
	Sharer sharer = { .arena = &test->arena,
			  .recordings = recordings,
			  .patterns = ARENA_ARRAY(&test->arena, Str, recordings->count),
			  .served = ARENA_ARRAY(&test->arena, bool, recordings->count),
			  .blocks = blocks,
			  .key = function_key(function) };

	for (uint32_t i = 0; i < recordings->count; i++) {
		const int64_t index = recording_find(&recordings->items[i], sharer.key);

		if (index >= 0)
			sharer.patterns[i] = recordings->items[i].patterns[index];
	}
	if (serve_from(&sharer, 0))
		return true;
	return test_error(
		test, recordings->items[sharer.stuck].line->loc,
		"the RUN lines that share this one's prefixes conflict over function '%.*s'; "
		"give it a prefix of its own",
		STR_ARG(sharer.key));
}
