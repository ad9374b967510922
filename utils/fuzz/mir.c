/*
 * Fuzzes the MIR reader, the verifier, every pass and the printer.  Passes get all that -no-verify
 * lets through.  Beyond a crash, it is a finding when a pass leaves valid input in a shape that
 * the next pass could not take.
 */
#include <sanitizer/common_interface_defs.h>
#include <stdlib.h>

#include "mir/text/print.h"
#include "mir/text/target_flags.h"
#include "mir/verify/verify.h"
#include "passes/registry.h"
#include "utils/fuzz/fuzzer.h"

/* The linker sends calls here, or "did you mean" among 50,000 opcodes would take most of a run. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
Str __real_name_nearest(const Name *names, uint32_t count, Str wanted);
Str __wrap_name_nearest(const Name *names, uint32_t count, Str wanted);

Str __wrap_name_nearest(const Name *names, uint32_t count, Str wanted)
{
	return __real_name_nearest(names, MIN(count, 16), wanted);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void print_and_destroy(Function *fn, bool simplify)
{
	Buffer text = {};

	print_function(&text, fn, simplify);
	buffer_release(&text);
	function_destroy(fn);
}

[[noreturn]] static void report_finding(Diagnostics *diagnostics)
{
	put_char(&diagnostics->text, '\0');
	__sanitizer_report_error_summary(diagnostics->text.data);
	abort();
}

static void run_pass(PassId id, Function *fn, bool was_valid, const Source *source)
{
	Diagnostics diagnostics = { .source = source };
	RuleLog log = { .limit = NO_REWRITE_LIMIT, .keeps_events = true };
	const VerifyOptions options = { .after_pass = pass_name(id), .lenient = true };

	if (pass_run(id, fn, (PassContext){ .diagnostics = &diagnostics, .log = &log }) &&
	    !verify_function(fn, options, &diagnostics) && was_valid)
		report_finding(&diagnostics);
	print_and_destroy(fn, id % 2);
	arena_release(&log.arena);
	buffer_release(&diagnostics.text);
}

static void run_function(MirFile *file, size_t index, Diagnostics *diagnostics)
{
	Function *fn = mir_file_parse_function(file, index, diagnostics);

	if (!fn)
		return;

	const bool is_valid = verify_function(fn, (VerifyOptions){}, diagnostics);

	if (!is_valid && !verify_function(fn, (VerifyOptions){ .lenient = true }, diagnostics)) {
		function_destroy(fn);
		return;
	}
	print_and_destroy(fn, false);
	for (PassId id = 0; id < PASS_COUNT; id++)
		run_pass(id, mir_file_parse_function(file, index, diagnostics), is_valid,
			 diagnostics->source);
}

static void run_file(const LoadOptions *options, Diagnostics *diagnostics)
{
	MirFile *file = mir_file_open(options, diagnostics);
	const unsigned earlier_errors = diagnostics->error_count;

	if (!file)
		return;
	for (size_t i = 0; i < mir_file_function_count(file); i++)
		run_function(file, i, diagnostics);
	if (mir_file_finish(file, diagnostics) && diagnostics->error_count == earlier_errors)
		print_module(&diagnostics->text, file);
	mir_file_close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	Source source;
	Diagnostics diagnostics = { .source = &source };
	LoadOptions options = {};
	Arena arena = {};

	source_from_text(&source, "input", (Str){ (const char *)data, size });
	target_flags_from_run_line(&options.target, &arena, &diagnostics);
	if (!target_flags_foreign_target(&options.target).size &&
	    !target_flags_misspelling(&options.target, &arena))
		run_file(&options, &diagnostics);
	buffer_release(&diagnostics.text);
	arena_release(&arena);
	source_release(&source);
	return 0;
}
