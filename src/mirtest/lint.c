#include "src/mirtest/lint.h"

#include <ctype.h>

#include "mir/support/near_miss.h"
#include "src/mirtest/checker.h"
#include "src/mirtest/opcode_words.h"
#include "src/mirtest/run.h"

typedef struct {
	Test *test;
	StrList prefixes;
	StrList mir_prefixes; /* those whose checker reads the output of -run-pass alone */
	StrList comment_prefixes;
	Map reported; /* prefixes that no line enables */
	NearMisses misses;
} Linter;

static bool prints_only_mir(Arena *arena, const Command *command)
{
	return command_runs_passes(command) && !command->negations.count &&
	       !command->redirects.count && command_passes(arena, command).count;
}

static void read_checker(Linter *linter, const RunLine *line, const Command *checker,
			 bool reads_mir)
{
	Arena *arena = &linter->test->arena;
	const StrList prefixes = checker_prefixes(arena, checker);
	Str pattern;

	list_merge(arena, &linter->prefixes, prefixes);
	checker_add_comment_prefixes(arena, checker, &linter->comment_prefixes);
	if (!reads_mir || command_has_option(checker, "ignore-case"))
		return;
	list_merge(arena, &linter->mir_prefixes, prefixes);
	for (uint32_t word = 0; word < checker->words.count; word++)
		if (command_value_at(checker, "implicit-check-not", &word, &pattern))
			lint_forbidden_opcodes(linter->test, pattern, false, line->loc);
}

static void read_checkers(Linter *linter, const RunLine *line)
{
	for_each (pipeline, &line->pipelines)
		for_each (command, &pipeline->commands)
			if (checks_own_file(linter->test, command))
				read_checker(
					linter, line, command,
					command > pipeline->commands.items &&
						prints_only_mir(&linter->test->arena, command - 1));
}

/* Prefixes are in capitals, or nearly: an x in front is a common way to switch one off. */
static bool is_spelt_as_prefix(Str word)
{
	size_t capitals = 0, others = 0;

	for (size_t i = 0; i < word.size; i++) {
		capitals += isupper((unsigned char)word.data[i]) != 0;
		others += islower((unsigned char)word.data[i]) != 0;
	}
	return capitals > others;
}

static bool is_prose_heading(Str word)
{
	Str headings = STR("NOTE TODO FIXME XXX NB WARNING");

	while (headings.size)
		if (str_equal(word, str_split(&headings, ' ')))
			return true;
	return false;
}

/* A comment that opens like a directive, on a line that has none. */
static void lint_comment(Linter *linter, Str line)
{
	Str rest = str_trim(line);
	const size_t size = rest.size;

	while (str_consume(&rest, STR(";")) || str_consume(&rest, STR("#")))
		;
	if (rest.size == size)
		return;
	rest = str_trim(rest);

	const Str word = leading_prefix_word(rest), prefix = without_directive_suffix(word);

	rest = str_drop(rest, word.size);
	str_consume(&rest, STR("{LITERAL}"));
	if (!str_consume(&rest, STR(":")) || !is_spelt_as_prefix(prefix) ||
	    is_script_keyword(word) || is_prose_heading(word) ||
	    list_has(&linter->comment_prefixes, prefix) || list_has(&linter->prefixes, prefix) ||
	    (prefix.size == word.size && !looks_like_pattern(rest)))
		return;
	if (!(*map_slot(&linter->test->arena, &linter->reported, prefix))++)
		test_error(linter->test, source_loc(&linter->test->source, word.data),
			   "no RUN line enables the prefix %.*s, so its lines check nothing",
			   STR_ARG(prefix));
}

/* Says whether the line is accounted for. */
static bool lint_directive(Linter *linter, const Directive *directive)
{
	assert(linter->prefixes.items);

	const Str prefix = linter->prefixes.items[directive->prefix];

	if (directive->kind == DIRECTIVE_MENTION)
		return near_miss_report(&linter->misses, directive, prefix);
	if (directive->kind == DIRECTIVE_NOT && list_has(&linter->mir_prefixes, prefix))
		lint_forbidden_opcodes(linter->test, directive->rest, directive->literal, 0);
	return true;
}

static void lint_lines(Linter *linter)
{
	Str rest = linter->test->source.text;
	DirectiveScanner scanner;
	Directive directive;

	directive_scanner_start(&scanner, rest, linter->prefixes, linter->comment_prefixes);

	bool has_directive = directive_next(&scanner, &directive);

	for (uint32_t number = 1; rest.size; number++) {
		const Str line = str_split(&rest, '\n');
		const bool here = has_directive && directive.line == number;

		if (!here || !lint_directive(linter, &directive))
			lint_comment(linter, line);
		if (here)
			has_directive = directive_next(&scanner, &directive);
	}
}

/* Says whether the command had a pass to switch off. */
static bool switch_passes_off(Arena *arena, Command *command)
{
	const StrList passes = command_passes(arena, command);

	for_each (pass, &passes) {
		if (!str_equal(*pass, STR("none"))) {
			command_replace_passes(arena, command, STR("-run-pass=none"));
			return true;
		}
	}
	return false;
}

static void lint_need_of_pass(Test *test, const Script *script)
{
	Script idle = {};
	const RunLine *first = nullptr;

	for_each (line, &script->lines) {
		vector_push(&test->arena, &idle.lines, run_line_copy(&test->arena, line));
		for_each (pipeline, &vector_last(&idle.lines).pipelines)
			for_each (command, &pipeline->commands)
				if (command_runs_passes(command) &&
				    switch_passes_off(&test->arena, command) && !first)
					first = line;
	}
	if (first && script_passes(test, &idle))
		diagnose(&test->log, SEVERITY_NOTE, first->loc,
			 "the checks also pass with -run-pass=none; that is right only if the test "
			 "shows that nothing changes");
}

Result lint_test(Test *test, const Script *script)
{
	Linter linter = { .test = test,
			  .comment_prefixes = default_comment_prefixes(&test->arena),
			  .misses = { .arena = &test->arena,
				      .diagnostics = &test->log,
				      .severity = SEVERITY_ERROR } };

	for_each (line, &script->lines)
		read_checkers(&linter, line);
	lint_lines(&linter);
	if (linter.prefixes.count && !script->exclusion.size)
		lint_need_of_pass(test, script);
	return test->log.error_count ? RESULT_FAIL : RESULT_PASS;
}
