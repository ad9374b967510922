#include "src/mirtest/update.h"

#include <errno.h>
#include <stdlib.h>

#include "mir/support/directive.h"
#include "mir/support/file.h"
#include "src/mirtest/checker.h"
#include "src/mirtest/run.h"
#include "src/mirtest/sharing.h"
#include "src/mirtest/shell.h"

/* LLVM's updater records its options in its note.  All but --version change the checks. */
static bool follows_generator_options(Test *test, Str note)
{
	while (note.size) {
		const Str word = str_split(&note, ' ');

		if (str_starts_with(word, STR("--")) && !str_starts_with(word, STR("--version")) &&
		    !str_equal(word, STR("--update")))
			return test_error(test, source_loc(&test->source, word.data),
					  "cannot write checks as the option %.*s asks",
					  STR_ARG(word));
	}
	return true;
}

static bool names_mir_updater(Str note)
{
	return note.size &&
	       (str_find(note, STR("mirtest")) || str_find(note, STR("update_mir_test_checks")));
}

static int compare_texts(const void *a, const void *b)
{
	return str_compare(*(const Str *)a, *(const Str *)b);
}

static StrList unused_prefixes(Arena *arena, const Recordings *recordings, const StrList *used)
{
	StrList unused = {};

	for_each (recording, recordings)
		for_each (prefix, &recording->prefixes)
			if (!command_has_option(recording->checker, "allow-unused-prefixes") &&
			    !list_has(used, *prefix) && !list_has(&unused, *prefix))
				vector_push(arena, &unused, *prefix);
	if (unused.count)
		qsort(unused.items, unused.count, sizeof *unused.items, compare_texts);
	return unused;
}

/* Cutting a directive out of a string or a sentence would damage what stands around it. */
static bool find_old_checks(Test *test, const Recordings *recordings, Layout *layout)
{
	layout->comment_prefixes = default_comment_prefixes(&test->arena);
	for_each (recording, recordings) {
		list_merge(&test->arena, &layout->prefixes, recording->prefixes);
		checker_add_comment_prefixes(&test->arena, recording->checker,
					     &layout->comment_prefixes);
	}

	const char *stray = layout_stray_directive(layout);

	return !stray ||
	       test_error(test, source_loc(&test->source, stray),
			  "a checker takes this for a directive, but it opens no comment; "
			  "reword it, or use another prefix");
}

/* A function that has no place for new checks would only lose its old ones. */
static bool finds_every_body(Test *test, const Recordings *recordings, const Documents *documents)
{
	Map found = {};

	for_each (function, &documents->functions)
		map_slot(&test->arena, &found, function_key(function));
	for_each (recording, recordings)
		for_each (function, &recording->documents.functions)
			if (str_trim(function->body).size &&
			    !map_find(&found, function_key(function)))
				return test_error(
					test, recording->line->loc,
					"this line prints the function %.*s, which has no "
					"'body: |' here to hold its checks",
					STR_ARG(function->name));
	return true;
}

static bool plan_new_checks(Test *test, const Recordings *recordings, Layout *layout)
{
	Arena *arena = &test->arena;
	StrList used = {};

	layout->documents = documents_scan(arena, layout->text);
	if (!finds_every_body(test, recordings, &layout->documents))
		return false;
	layout->blocks = ARENA_ARRAY(arena, CheckBlocks, layout->documents.functions.count);
	for (uint32_t i = 0; i < layout->documents.functions.count; i++) {
		if (!share_prefixes(test, recordings, &layout->documents.functions.items[i],
				    &layout->blocks[i]))
			return false;
		for_each (block, &layout->blocks[i])
			if (!list_has(&used, block->prefix))
				vector_push(arena, &used, block->prefix);
	}
	layout->unused = unused_prefixes(arena, recordings, &used);
	return used.count ||
	       test_error(test, 0,
			  "no function of the output has a MIR body here to hold its checks");
}

/* The recording's checker alone, on the draft and the recorded output. */
static RunLine trial_line(Test *test, const Recording *recording, Str draft, Str output)
{
	Arena *arena = &test->arena;
	Command command = { .tool = TOOL_CHECKER, .settings = recording->checker->settings };
	Pipeline pipeline = {};
	RunLine line = { .loc = recording->line->loc, .uses_folder = true };

	for_each (word, &recording->checker->words)
		vector_push(arena, &command.words,
			    str_equal(word->text, str_of(test->file->path))
				    ? (Word){ .text = draft }
				    : *word);
	vector_push(arena, &command.words, (Word){ .text = STR("-input-file") });
	vector_push(arena, &command.words, (Word){ .text = output });
	vector_push(arena, &pipeline.commands, command);
	vector_push(arena, &line.pipelines, pipeline);
	return line;
}

/* Options such as --implicit-check-not can make a checker refuse even a faithful record. */
static bool draft_passes(Test *test, const Recordings *recordings, Str text)
{
	const Str draft = arena_format(&test->arena, "%s/new-checks", test->folder);
	const Str output = arena_format(&test->arena, "%s/recorded-output", test->folder);
	Shell shell = shell_new(test, FILE_SIZE_LIMIT);

	test_write_file(test, draft.data, text);
	for_each (recording, recordings) {
		if (test->log.error_count || !test_write_file(test, output.data, recording->output))
			break;

		const RunLine line = trial_line(test, recording, draft, output);
		const LineResult result = shell_run(&shell, &line);

		shell.reason = STR(
			"this line would fail with the new checks, so the file is left as it was");
		if (result != LINE_PASSED)
			shell_log_failure(&shell, &line, result);
	}
	shell_release(&shell);
	return !test->log.error_count;
}

/* Reads the file as it is stored.  The user may have saved it since its RUN lines were read. */
static bool read_unchanged(Test *test, Str *bytes)
{
	Buffer contents = {};
	const bool read = file_read(test->file->path, &contents) ||
			  test_error(test, 0, "cannot read it again: %s", strerror(errno));
	Source again;

	*bytes = arena_adopt(&test->arena, &contents);
	if (!read)
		return false;
	source_from_text(&again, test->file->path, *bytes);

	const bool same = str_equal(again.text, test->source.text);

	source_release(&again);
	return same || test_error(test, 0, "the file changed while it was being updated");
}

static Result rewrite(Test *test, const Recordings *recordings)
{
	Layout layout = { .text = test->source.text };
	Buffer out = {};

	if (!find_old_checks(test, recordings, &layout) ||
	    !plan_new_checks(test, recordings, &layout) || !read_unchanged(test, &layout.bytes))
		return RESULT_FAIL;
	layout_write(&test->arena, &layout, &out);

	const Str draft = arena_adopt(&test->arena, &out);

	/* Trying the draft takes time too. */
	if (!draft_passes(test, recordings, draft) || !read_unchanged(test, &layout.bytes))
		return RESULT_FAIL;
	if (str_equal(layout.bytes, draft))
		return RESULT_UNCHANGED;
	return test_write_file(test, test->file->path, draft) ? RESULT_UPDATED : RESULT_FAIL;
}

Result update_test(Test *test, const Script *script)
{
	const Str note = generator_note(test->source.text);
	Recordings recordings = {};

	/* Other checks are replaced only in a file that was named, not found in a folder. */
	if (!names_mir_updater(note) && !test->file->was_named)
		return RESULT_UNCHANGED;
	if (report_exclusion(test, script))
		return RESULT_UNSUPPORTED;
	if (script->expected_to_fail) {
		put_format(&test->log.text,
			   "%s: XFAIL says that its output is wrong, so it is not recorded\n",
			   test->source.name);
		return RESULT_UNSUPPORTED;
	}
	if (!follows_generator_options(test, note))
		return RESULT_FAIL;

	const Result recorded = record_test(test, script, &recordings);

	return recorded == RESULT_PASS ? rewrite(test, &recordings) : recorded;
}
