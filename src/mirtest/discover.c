#include "src/mirtest/discover.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <regex.h>
#include <stdlib.h>

#include "mir/support/map.h"

typedef struct {
	Arena *arena;
	const Options *options;
	Map numbers; /* by identity: an index of `tests`, from 1 */
	TestFiles tests;
} Finder;

static bool is_test_name(Str name)
{
	return str_ends_with(name, STR(".mir")) || str_ends_with(name, STR(".test")) ||
	       str_ends_with(name, STR(".ll"));
}

/* By lit's convention, Inputs holds the files that tests read and Output those they write. */
static bool is_passed_over(Str name)
{
	return name.data[0] == '.' || str_equal(name, STR("Inputs")) ||
	       str_equal(name, STR("Output"));
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A link to a test keeps its own name and its own neighbours, so only the folder is resolved. */
static const char *absolute_path(Arena *arena, const char *path)
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
	char folder[PATH_MAX];

	if (!realpath(arena_format(arena, "%.*s.", (int)(name - path), path).data, folder))
		give_up("cannot read %s: %s", path, strerror(errno));
	return arena_format(arena, "%s/%s", folder, name).data;
}

/*
 * Two links to one file are two tests; but two updates of that file would get in each other's way.
 */
static Str identity_of(const Finder *finder, const char *path)
{
	char resolved[PATH_MAX];

	if (finder->options->mode == MODE_UPDATE && realpath(path, resolved))
		return arena_copy(finder->arena, str_of(resolved));
	return str_of(path);
}

static void add_once(Finder *finder, const char *name, bool was_named)
{
	Arena *arena = finder->arena;
	const TestFile file = { arena_copy(arena, str_of(name)).data, absolute_path(arena, name),
				was_named };
	uint32_t *number = map_slot(arena, &finder->numbers, identity_of(finder, file.path));

	if (!*number) {
		vector_push(arena, &finder->tests, file);
		*number = finder->tests.count;
	} else if (was_named) {
		assert(finder->tests.items);
		finder->tests.items[*number - 1] = file;
	}
}

static void walk(Finder *finder, const char *path)
{
	FTS *tree = fts_open((char *[]){ (char *)path, nullptr }, FTS_LOGICAL, compare_names);
	bool found = false;

	if (!tree)
		give_up("cannot read %s: %s", path, strerror(errno));
	for (FTSENT *entry; (entry = fts_read(tree));) {
		const Str name = str_of(entry->fts_name);
		const bool named = entry->fts_level == FTS_ROOTLEVEL;

		if (!named && is_passed_over(name)) {
			fts_set(tree, entry, FTS_SKIP);
		} else if (entry->fts_errno) {
			give_up("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
		} else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
			   (named || is_test_name(name))) {
			add_once(finder, entry->fts_path, named);
			found = true;
		}
	}
	fts_close(tree);
	if (!found)
		give_up("%s holds no .mir, .test or .ll file", path);
}

static void filter(TestFiles *tests, const char *expression, bool keep_matches)
{
	regex_t regex;
	char message[128];
	uint32_t kept = 0;

	if (!expression)
		return;

	const int code = regcomp(&regex, expression, REG_EXTENDED | REG_ICASE | REG_NOSUB);

	if (code) {
		regerror(code, &regex, message, sizeof message);
		give_up("bad filter '%s': %s", expression, message);
	}
	for_each (test, tests)
		if ((regexec(&regex, test->name, 0, nullptr, 0) == 0) == keep_matches)
			tests->items[kept++] = *test;
	regfree(&regex);
	if (!kept)
		give_up("the filter '%s' leaves none of the %u tests", expression, tests->count);
	tests->count = kept;
}

TestFiles discover_tests(Arena *arena, const Options *options)
{
	Finder finder = { .arena = arena, .options = options };
	TestFiles shard = {};

	for_each (path, &options->paths)
		walk(&finder, path->data);
	filter(&finder.tests, options->filter, true);
	filter(&finder.tests, options->filter_out, false);
	for (size_t i = options->shard - 1; i < finder.tests.count; i += options->shard_count)
		vector_push(arena, &shard, finder.tests.items[i]);
	return shard;
}
