#include "src/mirtest/validation.h"

#include "passes/registry.h"
#include "src/mirtest/command_options.h"
#include "src/mirtest/invocation.h"

/* mirrun's, when -validate finds a difference. */
enum { DIFFERED_STATUS = 2 };

/* Others of llc's passes, such as the one that inserts waits, change a function on purpose. */
static bool runs_only_known_passes(Arena *arena, const Command *command)
{
	const StrList passes = command_passes(arena, command);
	PassId id;

	for_each (pass, &passes)
		if (!pass_find(*pass, &id))
			return false;
	return passes.count;
}

/* Makes another llc, if the output came straight from it, into a mirrun that judges that output. */
static bool ask_about_output(Test *test, Pipeline *pipeline, Str output)
{
	Arena *arena = &test->arena;

	if (pipeline->commands.count < 2)
		return false;

	Command *command = &vector_last(&pipeline->commands) - 1;
	const char *path = arena_format(arena, "%s/recorded-output.mir", test->folder).data;

	if (command->tool != TOOL_LLC || !runs_only_known_passes(arena, command) ||
	    !test_write_file(test, path, output))
		return false;
	command->tool = TOOL_MIRRUN;
	command_replace_passes(arena, command, arena_format(arena, "-validate-against=%s", path));
	return true;
}

/* Says whether the line now asks anything. */
static bool ask_for_validation(const Shell *shell, RunLine *line, Str output)
{
	bool asks = false;

	for_each (pipeline, &line->pipelines) {
		for_each (command, &pipeline->commands) {
			if (command->tool != TOOL_MIRRUN && !stands_in_for_llc(shell, command))
				continue;
			command_add_option(&shell->test->arena, command, STR("-validate"));
			asks = true;
		}
	}
	if (shell->test->options->llc &&
	    ask_about_output(shell->test, &vector_last(&line->pipelines), output))
		asks = line->uses_folder = true;
	return asks;
}

bool output_is_valid(Shell *shell, const RunLine *line, Str output)
{
	RunLine asking = run_line_copy(&shell->test->arena, line);

	if (!ask_for_validation(shell, &asking, output))
		return !shell->test->log.error_count;

	const LineResult result = shell_run(shell, &asking);

	if (result == LINE_FAILED && shell->status == DIFFERED_STATUS)
		shell->reason = STR("this line's output fails validation, so it is not recorded");
	else if (result != LINE_TIMED_OUT)
		return true;
	shell_log_failure(shell, &asking, result);
	return false;
}
