#include "src/mirreduce/oracle.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "mir/interpret/compare.h"
#include "mir/support/file.h"
#include "mir/support/folder.h"

/* ---- Commands ---- */

static const char *pass_command(Oracle *oracle, Str program)
{
	Buffer command = {};

	put_str(&command, program);
	put_flags(&command, oracle->options);
	if (oracle->options->verify_each)
		put_text(&command, " -verify-machineinstrs");
	put_text(&command, " -o - \"$1\"");
	return arena_adopt(&oracle->arena, &command).data;
}

static const char *own_command(Oracle *oracle)
{
	const Options *options = oracle->options;
	const char *mirrun = sibling_program(&oracle->arena, "mirrun");
	Buffer program = {};

	put_shell_word(&program, str_of(mirrun ? mirrun : "mirrun"));
	if (options->lenient)
		put_text(&program, " -no-verify");
	if (options->interest == INTEREST_RULE) {
		put_text(&program, " -filetype=null -explain=");
		put_shell_word(&program, str_of(options->subject));
	}
	return pass_command(oracle, arena_adopt(&oracle->arena, &program));
}

/* Hundreds of crashes should leave no core files, and spend no time on stack traces. */
static void make_crashes_cheap(void)
{
	setrlimit(RLIMIT_CORE, &(struct rlimit){});
	setenv("LLVM_DISABLE_SYMBOLIZATION", "1", false);
}

void oracle_open(Oracle *oracle, const Options *options)
{
	*oracle = (Oracle){ .options = options,
			    .own.limit = FILE_SIZE_LIMIT,
			    .other.limit = FILE_SIZE_LIMIT };
	oracle->folder = scratch_folder_create(&oracle->arena, "mirreduce");
	if (!oracle->folder)
		give_up("cannot make a folder in %s: %s", temporary_folder(), strerror(errno));
	oracle->path = arena_format(&oracle->arena, "%s/candidate.mir", oracle->folder).data;
	oracle->command = options->interest == INTEREST_TEST
				  ? script_on_file(&oracle->arena, options->subject)
				  : pass_command(oracle, str_of(options->subject));
	oracle->own_command = own_command(oracle);
	make_crashes_cheap();
}

void oracle_close(Oracle *oracle)
{
	scratch_folder_remove(oracle->folder);
	capture_release(&oracle->own);
	capture_release(&oracle->other);
	buffer_release(&oracle->objection);
	arena_release(&oracle->arena);
}

/* ---- Running ---- */

[[gnu::format(printf, 2, 3)]]
static bool object(Oracle *oracle, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	oracle->objection.size = 0;
	put_format_list(&oracle->objection, format, arguments);
	va_end(arguments);
	return false;
}

/* A shell, ours or that of a wrapper script, reports a child's signal as 128 plus its number. */
static int without_shell_offset(int status)
{
	enum { OFFSET = 128 };

	return status > OFFSET && status < OFFSET + NSIG ? OFFSET - status : status;
}

/* False unless the command ran to its end. */
static bool run(Oracle *oracle, const char *command, Capture *capture, int *status)
{
	char *const arguments[] = {
		"sh", "-c", (char *)command, "sh", (char *)oracle->path, nullptr
	};
	const unsigned timeout = oracle->options->timeout;
	ProcessResult result;

	capture->output.size = capture->errors.size = 0;
	oracle->broken =
		!process_run((Launch){ .program = "/bin/sh", .arguments = arguments }, STR(""),
			     timeout ? seconds_now() + timeout : INFINITY, capture, &result);
	if (oracle->broken)
		return object(oracle, "cannot start /bin/sh: %s", strerror(errno));
	*status = without_shell_offset(result.status);
	oracle->timed_out = result.ending == ENDING_TIMED_OUT;
	return result.ending == ENDING_FINISHED ||
	       object(oracle, "a run passed the -timeout of %u s", timeout);
}

static bool object_to_status(Oracle *oracle, const char *name, int status, const Capture *capture)
{
	enum { LONGEST_QUOTE = 2000 };
	Str errors = str_trim(buffer_text(&capture->errors));

	errors.size = MIN(errors.size, LONGEST_QUOTE);
	return object(oracle, "'%s' ends with %s %d%s%.*s", name, status < 0 ? "signal" : "status",
		      abs(status), errors.size ? ":\n" : "", STR_ARG(errors));
}

static bool succeeds(Oracle *oracle, const char *name, const char *command, Capture *capture)
{
	int status = 0;

	return run(oracle, command, capture, &status) &&
	       (!status || object_to_status(oracle, name, status, capture));
}

static bool subject_succeeds(Oracle *oracle)
{
	return succeeds(oracle, oracle->options->subject, oracle->command, &oracle->other);
}

static bool mirrun_succeeds(Oracle *oracle)
{
	return succeeds(oracle, "mirrun", oracle->own_command, &oracle->own);
}

/* ---- The kinds of interest ---- */

/* The rest of the first line in which a program says what went wrong; or empty. */
static Str last_words(Str errors)
{
	static const char openings[][24] = { "Bad machine code", "Assertion", "UNREACHABLE",
					     "LLVM ERROR" };

	while (errors.size) {
		const Str line = str_split(&errors, '\n');

		for (size_t i = 0; i < COUNT_OF(openings); i++) {
			const char *opening = str_find(line, str_of(openings[i]));

			if (opening)
				return str_between(opening, str_end(line));
		}
	}
	return STR("");
}

/* Numbers are left out of the comparison, since they count or name what is being removed. */
static bool crashes_alike(Oracle *oracle)
{
	int status = 0;

	if (!run(oracle, oracle->command, &oracle->other, &status))
		return false;

	const Str words = last_words(buffer_text(&oracle->other.errors));
	Buffer crash = {};

	if (!status || (status > 0 && !words.size))
		return object_to_status(oracle, oracle->options->subject, status, &oracle->other);
	put_signed(&crash, status);
	for (size_t i = 0; i < words.size; i++)
		if (!is_digit(words.data[i]))
			put_char(&crash, words.data[i]);
	if (!oracle->crash.size)
		oracle->crash = arena_copy(&oracle->arena, buffer_text(&crash));

	const bool alike = str_equal(oracle->crash, buffer_text(&crash));

	buffer_release(&crash);
	return alike || object(oracle, "it crashes in another way");
}

/* What two right answers share: llc reprints the IR module, and renumbers and reorders metadata. */
static Buffer comparable_text(Str output)
{
	const char *first = str_find(output, STR("---\nname:"));
	Buffer text = {};

	for (Str rest = first ? str_between(first, str_end(output)) : output; rest.size;) {
		const Str line = str_split(&rest, '\n');

		if (str_starts_with(line, STR("  - '!")))
			continue;
		for (size_t i = 0; i < line.size; i++)
			if (!is_digit(line.data[i]) || !str_ends_with(buffer_text(&text), STR("!")))
				put_char(&text, line.data[i]);
		put_char(&text, '\n');
	}
	return text;
}

static bool outputs_differ(Oracle *oracle)
{
	if (!mirrun_succeeds(oracle) || !subject_succeeds(oracle))
		return false;

	Buffer own = comparable_text(buffer_text(&oracle->own.output));
	Buffer other = comparable_text(buffer_text(&oracle->other.output));
	const bool differ = !str_equal(buffer_text(&own), buffer_text(&other));

	buffer_release(&own);
	buffer_release(&other);
	return differ ||
	       object(oracle, "'%s' and mirrun print the same functions", oracle->options->subject);
}

static bool means_something_else(const Function *before, const Specimen *output)
{
	const Function *after = specimen_function(output, before->name);
	Arena arena = {};
	const bool differs = after && compare_functions(&arena, before, after, 0).agreement ==
					      AGREEMENT_DIFFERED;

	arena_release(&arena);
	return differs;
}

static bool is_miscompiled(Oracle *oracle, const Specimen *candidate)
{
	const char *program = oracle->options->subject;
	bool differs = false;
	Specimen output;

	if (!subject_succeeds(oracle))
		return false;
	if (specimen_load(&output, oracle->options, "<output>",
			  buffer_text(&oracle->other.output))) {
		object(oracle, "validation finds no difference in what '%s' prints", program);
		for_each (fn, &candidate->functions)
			differs = differs || means_something_else(*fn, &output);
	} else {
		object(oracle, "what '%s' prints is not valid MIR:\n%.*s", program,
		       STR_ARG(str_trim(buffer_text(&output.diagnostics.text))));
	}
	specimen_release(&output);
	return differs;
}

/* Remarks read "FILE:LINE:COL: remark: RULE applied: TEXT", and only this rule's are asked for. */
static bool rule_applies(Oracle *oracle)
{
	if (!mirrun_succeeds(oracle))
		return false;
	for (Str rest = buffer_text(&oracle->own.errors); rest.size;) {
		Str line = str_split(&rest, '\n');
		const char *remark = str_find(line, STR(": remark: "));

		if (!remark)
			continue;
		line = str_between(remark + strlen(": remark: "), str_end(line));
		str_split(&line, ' ');
		if (str_starts_with(line, STR("applied")))
			return true;
	}
	return object(oracle, "the rule %s never applies", oracle->options->subject);
}

bool oracle_finds_interesting(Oracle *oracle, const Specimen *candidate)
{
	oracle->broken = !file_write(oracle->path, &candidate->source.text, 1);
	if (oracle->broken)
		return object(oracle, "cannot write %s: %s", oracle->path, strerror(errno));
	switch (oracle->options->interest) {
	case INTEREST_CRASH:
		return crashes_alike(oracle);
	case INTEREST_DIFFERENCE:
		return outputs_differ(oracle);
	case INTEREST_MISCOMPILE:
		return is_miscompiled(oracle, candidate);
	case INTEREST_RULE:
		return rule_applies(oracle);
	default:
		return subject_succeeds(oracle);
	}
}
