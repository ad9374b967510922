#include "src/mirrun/explain.h"

#include <inttypes.h>

static bool reg_is_spelt(const Function *fn, Reg reg, Str spelling)
{
	uint64_t number;

	if (!reg_is_virtual(reg))
		return str_consume(&spelling, STR("$")) && str_equal(spelling, physical_name(reg));

	const VirtualReg *info = reg_info(fn, reg);

	if (!str_consume(&spelling, STR("%")))
		return false;
	if (str_to_unsigned(spelling, &number))
		return info->written_number && info->written_number - 1 == number;
	return spelling.size && str_equal(spelling, info->name);
}

static bool filter_matches(Str filter, const Function *fn, const Source *source,
			   const RuleEvent *event)
{
	uint64_t line;

	if (str_to_unsigned(filter, &line))
		return source_position(source, event->loc).line == line;
	for_each (reg, &event->regs)
		if (reg_is_spelt(fn, *reg, filter))
			return true;
	return rule_is_named(event->rule, filter);
}

static bool is_wanted(const Options *options, const Function *fn, const Source *source,
		      const RuleEvent *event)
{
	for_each (filter, &options->explain_filters)
		if (filter_matches(*filter, fn, source, event))
			return true;
	return !options->explain_filters.count;
}

void explain_events(const Options *options, const Function *fn, RuleLog *log, uint32_t first,
		    Diagnostics *diagnostics)
{
	for (uint32_t i = first; i < log->events.count; i++) {
		const RuleEvent *event = &log->events.items[i];

		if (is_wanted(options, fn, diagnostics->source, event))
			diagnose(diagnostics, SEVERITY_REMARK, event->loc, "%s %s: %s",
				 rule_name(&log->arena, event->rule).data,
				 event->verdict == APPLIED ? "applied" : "declined",
				 event->note.size ? event->note.data : event->rule->description);
	}
}

void explain_last_rewrite(const Options *options, RuleLog *log, Diagnostics *diagnostics)
{
	const RuleEvent *last = &log->last_applied;

	diagnose(diagnostics, SEVERITY_NOTE, last->loc,
		 "rewrite %" PRIu64 ", the last, is %s in %s", options->rewrite_limit,
		 rule_name(&log->arena, last->rule).data, last->pass);
}
