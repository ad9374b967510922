#include "src/mirtest/path_forms.h"

#include <limits.h>
#include <stdlib.h>

static bool consume_path_letter(Test *test, Str *text, Str *path)
{
	const char *slash = strrchr(test->file->path, '/');

	if (str_consume(text, STR("s")))
		*path = str_of(test->file->path);
	else if (str_consume(text, STR("S")) || str_consume(text, STR("p")))
		*path = arena_copy(&test->arena, str_between(test->file->path, slash));
	else if (str_consume(text, STR("t")))
		*path = arena_format(&test->arena, "%s%s.tmp", test->folder, slash);
	else if (str_consume(text, STR("T")))
		*path = str_of(test->folder);
	else
		return false;
	return true;
}

/* For the right-hand side of sed's s@...@...@. */
static Str escaped_for_sed(Arena *arena, Str path)
{
	char *const start = arena_allocate(arena, 2 * path.size), *out = start;

	for (size_t i = 0; i < path.size; i++) {
		if (path.data[i] == '@' || path.data[i] == '&')
			*out++ = '\\';
		*out++ = path.data[i];
	}
	return str_between(start, out);
}

/* form = [ "/" | ":" ] letter | "{" [ "/" ] letter ":" ( "real" | "regex_replacement" ) "}" */
static bool consume_path(Test *test, Str *text, Str *path)
{
	const bool braced = str_consume(text, STR("{"));
	const bool rootless =
		!str_consume(text, STR("/")) && !braced && str_consume(text, STR(":"));
	char resolved[PATH_MAX];

	if (!consume_path_letter(test, text, path))
		return false;
	if (!braced)
		*path = str_drop(*path, rootless);
	else if (str_consume(text, STR(":regex_replacement}")))
		*path = escaped_for_sed(&test->arena, *path);
	else if (!str_consume(text, STR(":real}")))
		return false;
	else if (realpath(path->data, resolved))
		*path = arena_copy(&test->arena, str_of(resolved));
	return true;
}

bool consume_path_form(Test *test, Str *text, Str *value)
{
	const char *name = strrchr(test->file->path, '/') + 1;
	const char *const fixed[][2] = {
		{ "%%", "%" },
		{ "%{pathsep}", ":" },
		{ "%{fs-sep}", "/" },
		{ "%{fs-src-root}", "/" },
		{ "%{fs-tmp-root}", "/" },
		{ "%basename_t", name },
		{ "%{s:basename}", name },
		{ "%{t:stem}", name },
	};
	Str rest = *text;

	if (!str_consume(&rest, STR("%")))
		return false;
	for (size_t i = 0; i < COUNT_OF(fixed); i++) {
		*value = str_of(fixed[i][1]);
		if (str_consume(text, str_of(fixed[i][0])))
			return true;
	}
	if (!consume_path(test, &rest, value))
		return false;
	*text = rest;
	return true;
}
