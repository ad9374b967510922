/* mirtest: runs, updates or audits the tests that carry their own RUN and CHECK lines. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "mir/support/file.h"
#include "src/mirtest/lint.h"
#include "src/mirtest/run.h"
#include "src/mirtest/shell.h"
#include "src/mirtest/suite.h"
#include "src/mirtest/update.h"

/* The `count` of RUN lines.  Like LLVM's, it counts newlines. */
static bool input_has_lines(uint64_t wanted)
{
	Buffer input = {};
	uint64_t count = 0;

	if (!file_read("-", &input))
		give_up("cannot read the input: %s", strerror(errno));
	for (size_t i = 0; i < input.size; i++)
		count += input.data[i] == '\n';
	buffer_release(&input);
	if (count != wanted)
		fprintf(stderr, "count: expected %" PRIu64 " lines, found %" PRIu64 "\n", wanted,
			count);
	return count == wanted;
}

static bool act(Arena *arena, const Options *options)
{
	static TestAction *const actions[] = { [MODE_RUN] = run_test,
					       [MODE_UPDATE] = update_test,
					       [MODE_LINT] = lint_test };

	if (options->mode == MODE_COUNT)
		return input_has_lines(options->line_count);

	const TestFiles files = discover_tests(arena, options);

	if (options->mode == MODE_LIST) {
		for_each (file, &files)
			puts(file->name);
		return true;
	}
	shell_prepare(arena, options);
	return suite_run(arena, options, files, actions[options->mode]);
}

int main(int count, char **arguments)
{
	Arena arena = {};
	const Options options = options_read(&arena, arguments + (count > 0));
	const bool passed = act(&arena, &options);

	if (fflush(stdout) != 0 || ferror(stdout))
		give_up("cannot write the results to standard output");
	arena_release(&arena);
	return passed ? STATUS_PASSED : STATUS_FAILED;
}
