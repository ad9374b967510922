#include "src/mirrun/listings.h"

#include <errno.h>
#include <stdlib.h>

#include "mir/support/file.h"
#include "src/mirrun/options.h"

[[noreturn]] static void finish(Buffer *out)
{
	const Str text = buffer_text(out);

	if (!file_write("-", &text, 1))
		fail("cannot write to stdout: %s", strerror(errno));
	buffer_release(out);
	exit(0);
}

void list_options(const CommandLine *line)
{
	Buffer out = {};

	put_text(&out, "usage: mirrun -run-pass=PASS[,PASS...] [OPTION...] [FILE]\n\n"
		       "Runs passes on AMDGPU Machine IR and prints the result, as llc -run-pass "
		       "does.\n\n");
	command_line_list_options(line, &out);
	finish(&out);
}

void list_version(void)
{
	Buffer out = {};

	put_text(&out, "mirrun " MIRRUN_VERSION ", following LLVM 22\n");
	finish(&out);
}

void list_passes(void)
{
	Buffer out = {};

	for (PassId id = 0; id < PASS_COUNT; id++)
		put_format(&out, "%-24s%s\n", pass_name(id), pass_description(id));
	finish(&out);
}

static const char *mark_of(const Rule *rule)
{
	if (rule->unavoidable)
		return " (cannot be disabled)";
	return rule->unconditional ? " (never declines)" : "";
}

void list_rules(void)
{
	Arena arena = {};
	Buffer out = {};
	const RuleList rules = rules_by_name(&arena);

	for (PassId id = 0; id < PASS_COUNT; id++) {
		put_format(&out, "%s:\n", pass_name(id));
		for_each (rule, &rules)
			if (rule_belongs_to(*rule, str_of(pass_name(id))))
				put_format(&out, "  %-30s %s%s\n", rule_name(&arena, *rule).data,
					   (*rule)->description, mark_of(*rule));
	}
	arena_release(&arena);
	finish(&out);
}
