/*
 * Fuzzes mircheck's directives and patterns.  The text is both the check file and the input, and
 * its length chooses the options.
 */
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

#include "mir/support/file.h"
#include "src/mircheck/dump.h"
#include "src/mircheck/verify.h"
#include "utils/fuzz/fuzzer.h"

/* What must be released even after mircheck has given up. */
static struct {
	Arena arena;
	CheckFile file;
	Source input;
	jmp_buf escape;
	bool is_running;
} trial;

/* The linker sends calls of exit here.  mircheck makes one when the checks are faulty. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
[[noreturn]] void __real_exit(int status);
[[noreturn]] void __wrap_exit(int status);

void __wrap_exit(int status)
{
	if (trial.is_running)
		longjmp(trial.escape, 1);
	__real_exit(status);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void check(int descriptor, size_t choices)
{
	char *const arguments[] = {
		(char *)arena_format(&trial.arena, "/proc/self/fd/%d", descriptor).data,
		"-DNAME=text", "-D#NUMBER=7", "-vv", nullptr
	};
	Options options = options_read(&trial.arena, arguments);
	Report report = { .arena = &trial.arena,
			  .options = &options,
			  .input = trial.input.text,
			  .about_input = { .source = &trial.input } };

	options.ignore_case = choices % 3 == 0;
	options.match_full_lines = choices % 5 == 0;
	options.strict_whitespace = choices % 7 == 0;
	options.scope_variables = options.allow_dag_overlap = choices % 2 == 0;
	check_file_read(&trial.file, &trial.arena, &options);
	verify(&trial.file, &report);
	dump_input(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const Str text = { (const char *)data, size };
	const int descriptor = memfd_create("checks", 0);

	memset(&trial, 0, sizeof trial);
	source_from_text(&trial.input, "input", text);
	trial.is_running = descriptor_write(descriptor, text);
	if (setjmp(trial.escape) == 0)
		check(descriptor, size);
	trial.is_running = false;
	check_file_release(&trial.file);
	source_release(&trial.input);
	arena_release(&trial.arena);
	close(descriptor);
	return 0;
}
