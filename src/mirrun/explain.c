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

static bool is_wanted(const StrList *filters, const Function *fn, const Source *source,
		      const RuleEvent *event)
{
	for_each (filter, filters)
		if (filter_matches(*filter, fn, source, event))
			return true;
	return !filters->count;
}

static void explain_event(Arena *arena, const RuleEvent *event, Diagnostics *diagnostics)
{
	diagnose(diagnostics, SEVERITY_REMARK, event->loc, "%s %s: %.*s",
		 rule_name(arena, event->rule).data,
		 event->verdict == APPLIED ? "applied" : "declined", STR_ARG(event_reason(event)));
}

/* LLVM's reader of remarks knows only single quotes, in which nothing but a quote has an escape. */
static void put_scalar(Buffer *out, const char *lead, Str text)
{
	put_text(out, lead);
	put_char(out, '\'');
	for (size_t i = 0; i < text.size; i++) {
		put_char(out, (unsigned char)text.data[i] < ' ' ? '?' : text.data[i]);
		if (text.data[i] == '\'')
			put_char(out, '\'');
	}
	put_char(out, '\'');
}

static void put_remark(Buffer *out, Arena *arena, const Source *source, const Function *fn,
		       const RuleEvent *event)
{
	const Position position = source_position(source, event->loc);

	put_format(out, "--- !%s\nPass:            %s\nName:            %s\n",
		   event->verdict == APPLIED ? "Passed" : "Missed", event->pass,
		   rule_name(arena, event->rule).data);
	put_scalar(out, "DebugLoc:        { File: ", str_of(source->name));
	put_format(out, ", Line: %u, Column: %u }\n", position.line, position.column);
	put_scalar(out, "Function:        ", fn->name);
	put_scalar(out, "\nArgs:\n  - Reason:          ", event_reason(event));
	put_scalar(out, "\n  - String:          ", STR(": "));
	put_scalar(out, "\n  - Instruction:     ", str_trim(position.line_text));
	put_text(out, "\n...\n");
}

void explain_events(const WatchOptions *options, const Function *fn, RuleLog *log,
		    Diagnostics *diagnostics, Buffer *remarks)
{
	for_each (event, &log->events) {
		if (!is_wanted(&options->explain_filters, fn, diagnostics->source, event))
			continue;
		if (options->explain)
			explain_event(&log->arena, event, diagnostics);
		if (options->paths[SIDE_REMARKS])
			put_remark(remarks, &log->arena, diagnostics->source, fn, event);
	}
}

/* A rule that is under way when an inner one reaches the limit still finishes, and counts. */
void explain_last_rewrite(const Options *options, RuleLog *log, Diagnostics *diagnostics)
{
	const RuleEvent *last = &log->last_applied;

	diagnose(diagnostics, SEVERITY_NOTE, last->loc,
		 "rewrite %" PRIu64 ", the last, is %s in %s",
		 options->rewrite_limit + (log->applied - log->limit),
		 rule_name(&log->arena, last->rule).data, last->pass);
}
