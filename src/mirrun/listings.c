#include "src/mirrun/listings.h"

#include "mir/support/executable.h"
#include "passes/registry.h"

void list_passes(void)
{
	Buffer out = {};

	for (PassId id = 0; id < PASS_COUNT; id++)
		put_format(&out, "%-24s%s\n", pass_name(id), pass_description(id));
	exit_with_answer(&out);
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
	exit_with_answer(&out);
}
