#include "src/mirtest/test.h"

#include <errno.h>
#include <math.h>

#include "mir/support/file.h"
#include "mir/support/folder.h"
#include "mir/support/process.h"

static bool refuse(Test *test, const char *path, const char *action)
{
	put_format(&test->log.text, "%s: error: cannot %s: %s\n", path, action, strerror(errno));
	return false;
}

static bool make_folder(Test *test)
{
	test->folder = scratch_folder_create(&test->arena, "mirtest");
	return test->folder || refuse(test, temporary_folder(), "make a folder here");
}

bool test_open(Test *test, const Options *options, const TestFile *file, bool colour)
{
	*test = (Test){ .options = options,
			.file = file,
			.log = { .source = &test->source, .colour = colour },
			.deadline =
				options->timeout ? seconds_now() + options->timeout : INFINITY };
	if (!source_read(&test->source, file->path))
		return refuse(test, file->name, "read it");
	test->source.name = file->name;
	return make_folder(test);
}

void test_close(Test *test)
{
	if (test->folder && !test->keeps_folder)
		scratch_folder_remove(test->folder);
	if (test->source.lines)
		source_release(&test->source);
	arena_release(&test->arena);
}

bool test_error(Test *test, Loc loc, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	diagnose_list(&test->log, SEVERITY_ERROR, loc, format, arguments);
	va_end(arguments);
	return false;
}

bool test_write_file(Test *test, const char *path, Str text)
{
	return file_write(path, &text, 1) ||
	       test_error(test, 0, "cannot write %s: %s", path, strerror(errno));
}
