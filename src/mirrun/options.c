#include "src/mirrun/options.h"

#include <stdio.h>

#include "mir/support/command_line.h"
#include "mir/text/target_flags.h"
#include "mir/text/upgrade/outdated.h"
#include "src/mirrun/listings.h"
#include "src/mirrun/name_lists.h"

enum { THREAD_LIMIT = 256 };

const Executable this_executable = { "mirrun", 1 };

typedef enum {
#define OPTION OPTION_ENUMERATOR
#include "src/mirrun/options.def"
#undef OPTION
	FIRST_SETTING
} OptionId;

static const OptionSpec specs[] = {
#define OPTION OPTION_SPEC
#include "src/mirrun/options.def"
#undef OPTION
};

static const char usage[] =
	"-run-pass=PASS[,PASS...] [OPTION...] [FILE]\n\n"
	"Runs passes on AMDGPU Machine IR and prints the result, as llc -run-pass does.";

typedef struct {
	Options *options;
	CommandLine line;
	bool names_passes, names_verifier;
} Reader;

/* The passes' settings follow our own options. */
static CommandLine start_command_line(Options *options, char *const *arguments)
{
	const size_t count = FIRST_SETTING + setting_count();
	OptionSpec *all = ARENA_ARRAY(&options->arena, OptionSpec, count);

	memcpy(all, specs, sizeof specs);
	options->settings = ARENA_ARRAY(&options->arena, uint32_t, setting_count());
	for (size_t i = 0; i < setting_count(); i++) {
		const Setting *setting = setting_at(i);

		options->settings[i] = setting->usual;
		all[FIRST_SETTING + i] =
			(OptionSpec){ setting->option,
				      setting->usual > 1 ? OPTION_VALUE : OPTION_OPTIONAL, "N",
				      setting->help };
	}
	/* An option that we cannot read is most likely one of llc's. */
	return (CommandLine){ unsupported_status(), all, count, arguments, false };
}

static void read_setting(Reader *reader, const Argument *argument)
{
	uint32_t *setting = &reader->options->settings[argument->option - FIRST_SETTING];

	if (!argument->value || strcmp(argument->value, "true") == 0)
		*setting = 1;
	else if (strcmp(argument->value, "false") == 0)
		*setting = 0;
	else
		*setting = (uint32_t)command_line_number(&reader->line, argument, UINT32_MAX);
}

/* llc runs a named pass at any level, but merges loads of $m0 only when it optimizes. */
static void read_level(Options *options, Str level)
{
	for (size_t i = 0; i < setting_count(); i++)
		if (str_equal(level, STR("0")) &&
		    strcmp(setting_at(i)->option, "amdgpu-enable-merge-m0") == 0)
			options->settings[i] = 0;
}

static void mark_all_passes(const Argument *argument, bool *marks)
{
	for (PassId id = 0; id < PASS_COUNT; id++)
		marks[id] |= argument->enabled;
}

static void read_explain(Options *options, Str list)
{
	options->watch.explain = true;
	while (list.size) {
		const Str filter = str_split(&list, ',');
		uint64_t line;

		if (!str_starts_with(filter, STR("%")) && !str_starts_with(filter, STR("$")) &&
		    !str_to_unsigned(filter, &line))
			require_rule(&options->arena, filter);
		vector_push(&options->arena, &options->watch.explain_filters, filter);
	}
}

static void read_file_type(Options *options, const char *type)
{
	/* With -run-pass, llc prints MIR for its default type. */
	if (strcmp(type, "null") != 0 && strcmp(type, "asm") != 0)
		give_up_unsupported(
			"-filetype=%s; mirrun prints MIR, and llc -start-after goes on from there",
			type);
	options->discards_output = strcmp(type, "null") == 0;
}

/* llc's other spellings choose colour and hide unchanged bodies; here both are automatic. */
static ChangeStyle read_change_style(Str style)
{
	if (!style.size || str_equal(style, STR("quiet")))
		return CHANGES_AS_BODIES;

	Str rest = style;

	str_consume(&rest, STR("c"));
	if (!str_equal(rest, STR("diff")) && !str_equal(rest, STR("diff-quiet")))
		give_up_unsupported("-print-changed=%s; give 'diff' or no value", style.data);
	return CHANGES_AS_DIFFS;
}

static void read_watch_option(Options *options, const Argument *argument, Str value)
{
	WatchOptions *watch = &options->watch;

	switch (argument->option) {
	case OPT_EXPLAIN:
		read_explain(options, value);
		break;
	case OPT_PRINT_CHANGED:
		watch->changes = read_change_style(value);
		break;
	case OPT_PRINT_BEFORE:
		mark_passes(&options->arena, value, watch->print_before);
		break;
	case OPT_PRINT_AFTER:
		mark_passes(&options->arena, value, watch->print_after);
		break;
	case OPT_PRINT_BEFORE_ALL:
		mark_all_passes(argument, watch->print_before);
		break;
	case OPT_PRINT_AFTER_ALL:
		mark_all_passes(argument, watch->print_after);
		break;
	case OPT_STATS:
		watch->counts_rules = argument->enabled;
		break;
	case OPT_TIME_PASSES:
		watch->times_passes = argument->enabled;
		break;
	case OPT_REMARKS:
		watch->paths[SIDE_REMARKS] = value.data;
		break;
	case OPT_REPORT:
		watch->paths[SIDE_REPORT] = value.data;
		break;
	case OPT_DOT_CFG:
		watch->paths[SIDE_GRAPH] = value.data;
		break;
	default:
		break;
	}
}

static void read_option(Reader *reader, const Argument *argument)
{
	Options *options = reader->options;
	const char *name = specs[argument->option].name;
	const Str value = str_of(argument->value ? argument->value : "");

	switch ((OptionId)argument->option) {
	case OPT_RUN_PASS:
	case OPT_PASSES:
		reader->names_passes = true;
		reader->names_verifier |= read_passes(&options->arena, value, &options->passes);
		break;
	case OPT_TRIPLE:
	case OPT_ARCHITECTURE:
	case OPT_PROCESSOR:
	case OPT_FEATURES:
		target_flags_add(&options->load.target, &options->arena, str_of(name), value);
		break;
	case OPT_OUTPUT:
		options->output = argument->value;
		break;
	case OPT_FILE_TYPE:
		read_file_type(options, value.data);
		break;
	case OPT_SIMPLIFY:
		options->simplify = argument->enabled;
		break;
	case OPT_VERIFY_EACH:
		options->verify_each = argument->enabled;
		break;
	case OPT_NO_VERIFY:
		options->lenient = argument->enabled;
		break;
	case OPT_UPGRADE:
		options->load.consents = argument->enabled;
		break;
	case OPT_NO_UPGRADE:
		options->load.refuse_outdated = argument->enabled;
		break;
	case OPT_THREADS:
		options->threads =
			(unsigned)command_line_number(&reader->line, argument, THREAD_LIMIT);
		break;
	case OPT_BISECT:
		options->bisect_command = argument->value;
		break;
	case OPT_FUNCTION:
		vector_push(&options->arena, &options->functions, value);
		break;
	case OPT_DISABLE_RULE:
		if (!options->disabled_rules)
			options->disabled_rules = ARENA_ARRAY(&options->arena, bool, rule_count());
		mark_disabled_rules(&options->arena, value, options->disabled_rules);
		break;
	case OPT_REWRITE_LIMIT:
		options->rewrite_limit = command_line_number(&reader->line, argument, INT64_MAX);
		break;
	case OPT_VALIDATE:
		options->validate = argument->enabled;
		break;
	case OPT_VALIDATE_AGAINST:
		options->validate_against = argument->value;
		break;
	case OPT_VALIDATE_SEED:
		options->validate_seed = command_line_number(&reader->line, argument, UINT64_MAX);
		break;
	case OPT_LIST_PASSES:
		list_passes();
	case OPT_LIST_RULES:
		list_rules();
	case OPT_HELP:
	case OPT_SHORT_HELP:
		command_line_print_help(&reader->line, usage);
	case OPT_VERSION:
		exit_with_version();
	case OPT_LEVEL:
		read_level(options, value);
		break;
	case OPT_LANGUAGE:
		if (!str_equal(value, STR("mir")))
			give_up_unsupported("-x %s; mirrun reads MIR, which llc -stop-before=PASS "
					    "makes from LLVM IR",
					    value.data);
		break;
	case OPT_START_BEFORE:
	case OPT_START_AFTER:
	case OPT_STOP_BEFORE:
	case OPT_STOP_AFTER:
		give_up_unsupported("-%s; mirrun runs only the passes that -run-pass names", name);
	default:
		read_watch_option(options, argument, value);
	}
}

static void prepare_to_compare(Options *options)
{
	if (options->passes.count)
		give_up("-validate-against compares two files and runs no pass; -validate checks "
			"ours");
	if (strcmp(options->input, "-") == 0 && strcmp(options->validate_against, "-") == 0)
		give_up("-validate-against needs two files, and only one of them can be stdin");
	options->validate = options->discards_output = true;
}

static void upgrade_processor(Options *options)
{
	Str *name = &options->load.target.processor;
	const Rename *row = find_rename(renamed_processors, *name);

	if (!row || options->load.refuse_outdated)
		return;
	fprintf(stderr, "mirrun: note: upgraded: %s\n", row->reason);
	*name = renamed(&options->arena, row, *name);
}

void options_check_target(Options *options)
{
	upgrade_processor(options);

	const Str foreign = target_flags_foreign_target(&options->load.target);
	const char *misspelling = target_flags_misspelling(&options->load.target, &options->arena);

	if (foreign.size)
		give_up_unsupported("target '%.*s'; mirrun reads MIR for amdgcn only",
				    STR_ARG(foreign));
	if (misspelling)
		give_up("%s", misspelling);
	target_flags_warn(&options->load.target, "mirrun");
}

void options_read(Options *options, char *const *arguments)
{
	*options = (Options){ .output = "-", .rewrite_limit = NO_REWRITE_LIMIT };

	Reader reader = { .options = options, .line = start_command_line(options, arguments) };

	for (Argument argument; command_line_next(&reader.line, &argument);) {
		if (argument.option >= FIRST_SETTING)
			read_setting(&reader, &argument);
		else if (argument.option != ARGUMENT_OPERAND)
			read_option(&reader, &argument);
		else if (options->input)
			give_up("expected one input file, but found '%s' and '%s'", options->input,
				argument.value);
		else
			options->input = argument.value;
	}
	options->verify_each |= reader.names_verifier;
	if (!options->input)
		options->input = "-";
	if (options->load.consents &&
	    (options->passes.count || options->load.refuse_outdated || options->functions.count))
		give_up("-upgrade rewrites a whole file, so it goes with no pass, -function or "
			"-no-upgrade");
	if (options->validate_against)
		prepare_to_compare(options);
	else if (!reader.names_passes && !options->load.consents)
		give_up_unsupported(
			"compiling to assembly; name a pass with -run-pass, or see -help");
	options_check_target(options);
}
