#include "src/mirtest/recording.h"

#include "mir/support/file.h"
#include "src/mirtest/checker.h"
#include "src/mirtest/generalize.h"
#include "src/mirtest/validation.h"

typedef struct {
	Test *test;
	Shell shell;
	Recordings *recordings;
	StrList kept_prefixes; /* of the checkers that are not recorded */
	bool has_unsupported;
} Recorder;

int64_t recording_find(const Recording *recording, Str key)
{
	const uint32_t *index = map_find(&recording->by_name, key);

	return index ? (int64_t)*index : -1;
}

/* The checker that ends the line, unless the line expects something to fail. */
static const Command *final_checker(const Test *test, const RunLine *line)
{
	if (!line->pipelines.count)
		return nullptr;

	const Pipeline *pipeline = &vector_last(&line->pipelines);

	for_each (command, &pipeline->commands)
		if (command->negations.count)
			return nullptr;
	return checks_own_file(test, &vector_last(&pipeline->commands))
		       ? &vector_last(&pipeline->commands)
		       : nullptr;
}

/* Makes the checker at the end of a copied line print its input instead. */
static void replace_checker(Arena *arena, RunLine *line)
{
	Command *command = &vector_last(&vector_last(&line->pipelines).commands);
	StrList inputs = {};

	command_list_values(arena, command, "input-file", &inputs);
	command->tool = TOOL_OTHER;
	command->words = (WordList){};
	vector_push(arena, &command->words, (Word){ .text = STR("cat") });
	for_each (input, &inputs)
		vector_push(arena, &command->words, (Word){ .text = arena_copy(arena, *input) });
}

static bool add_recording(Recorder *recorder, const RunLine *line, const Command *checker)
{
	Arena *arena = &recorder->test->arena;
	Recording recording = { .line = line,
				.checker = checker,
				.prefixes = checker_prefixes(arena, checker),
				.output = arena_copy(
					arena, buffer_text(&recorder->shell.capture.output)) };

	recording.documents = documents_scan(arena, recording.output);
	if (recording.documents.has_other_text || !recording.documents.functions.count)
		return false;
	recording.patterns = ARENA_ARRAY(arena, Str, recording.documents.functions.count);
	for (uint32_t i = 0; i < recording.documents.functions.count; i++) {
		const FunctionText *function = &recording.documents.functions.items[i];

		*map_slot(arena, &recording.by_name, function_key(function)) = i;
		recording.patterns[i] = generalize_body(arena, function->body);
	}
	vector_push(arena, recorder->recordings, recording);
	return true;
}

/* Says whether the line has a checker of this file other than `recorded`. */
static bool keep_prefixes(Recorder *recorder, const RunLine *line, const Command *recorded)
{
	Arena *arena = &recorder->test->arena;
	bool found = false;

	for_each (pipeline, &line->pipelines) {
		for_each (command, &pipeline->commands) {
			if (command == recorded || !checks_own_file(recorder->test, command))
				continue;
			list_merge(arena, &recorder->kept_prefixes,
				   checker_prefixes(arena, command));
			found = true;
		}
	}
	return found;
}

/* A line whose checks are kept may fail: they are for the user to mend. */
static bool record_line(Recorder *recorder, const RunLine *line)
{
	Test *test = recorder->test;
	const Command *checker = final_checker(test, line);
	RunLine changed = run_line_copy(&test->arena, line);

	if (checker)
		replace_checker(&test->arena, &changed);

	const LineResult result = shell_run(&recorder->shell, &changed);
	const bool recorded =
		checker && result == LINE_PASSED && add_recording(recorder, line, checker);
	const bool keeps_checks = keep_prefixes(recorder, line, recorded ? checker : nullptr);

	if (recorded && test->options->validates &&
	    !output_is_valid(&recorder->shell, &changed, vector_last(recorder->recordings).output))
		return false;
	recorder->has_unsupported |= result == LINE_UNSUPPORTED;
	if (result != LINE_PASSED && (result != LINE_FAILED || checker || !keeps_checks))
		shell_log_failure(&recorder->shell, line, result);
	else if (keeps_checks)
		diagnose(&test->log, SEVERITY_NOTE, line->loc,
			 "this line checks something other than MIR alone, so its checks are kept");
	return !test->log.error_count;
}

static Result check_sharing(Recorder *recorder)
{
	Test *test = recorder->test;

	if (!recorder->recordings->count && recorder->has_unsupported)
		return RESULT_UNSUPPORTED;
	if (!recorder->recordings->count)
		test_error(test, 0, "no RUN line sends MIR to a checker of this file");
	for_each (recording, recorder->recordings)
		for_each (prefix, &recording->prefixes)
			if (!test->log.error_count && list_has(&recorder->kept_prefixes, *prefix))
				test_error(test, recording->line->loc,
					   "this line shares the prefix %.*s with one that cannot "
					   "be recorded",
					   STR_ARG(*prefix));
	return test->log.error_count ? RESULT_FAIL : RESULT_PASS;
}

Result record_test(Test *test, const Script *script, Recordings *recordings)
{
	Recorder recorder = { .test = test,
			      .shell = shell_new(test, FILE_SIZE_LIMIT),
			      .recordings = recordings };
	bool ran = true;

	for_each (line, &script->lines)
		ran = ran && record_line(&recorder, line);
	shell_release(&recorder.shell);
	return ran ? check_sharing(&recorder) : RESULT_FAIL;
}
