#include "passes/rule_log.h"

#include <stdlib.h>

#include "mir/support/nearest.h"

/* The linker defines these two around the section that RULE fills. */
extern const Rule first_rule[] __asm__("__start_mirrun_rules");
extern const Rule end_of_rules[] __asm__("__stop_mirrun_rules");

size_t rule_count(void)
{
	return ((uintptr_t)end_of_rules - (uintptr_t)first_rule) / sizeof(Rule);
}

const Rule *rule_at(size_t index)
{
	return &first_rule[index];
}

size_t rule_index(const Rule *rule)
{
	return ((uintptr_t)rule - (uintptr_t)first_rule) / sizeof(Rule);
}

static int compare_names(const void *a, const void *b)
{
	return strcmp((*(const Rule *const *)a)->name, (*(const Rule *const *)b)->name);
}

RuleList rules_by_name(Arena *arena)
{
	RuleList rules = {};

	for (size_t i = 0; i < rule_count(); i++)
		vector_push(arena, &rules, rule_at(i));
	if (rules.count)
		qsort(rules.items, rules.count, sizeof(const Rule *), compare_names);
	return rules;
}

static char as_spelt(char c)
{
	return (char)(c == '_' ? '-' : c);
}

Str rule_name(Arena *arena, const Rule *rule)
{
	const size_t size = strlen(rule->name);
	char *name = arena_allocate(arena, size + 1);

	for (size_t i = 0; i < size; i++)
		name[i] = as_spelt(rule->name[i]);
	return (Str){ name, size };
}

bool rule_is_named(const Rule *rule, Str name)
{
	if (strlen(rule->name) != name.size)
		return false;
	for (size_t i = 0; i < name.size; i++)
		if (as_spelt(rule->name[i]) != as_spelt(name.data[i]))
			return false;
	return true;
}

bool rule_belongs_to(const Rule *rule, Str pass)
{
	for (Str rest = str_of(rule->passes); rest.size;)
		if (str_equal(str_trim(str_split(&rest, ',')), pass))
			return true;
	return false;
}

Str rule_nearest(Arena *arena, Str name)
{
	Nearest nearest = { .wanted = name };

	for (size_t i = 0; i < rule_count(); i++)
		nearest_offer(&nearest, rule_name(arena, rule_at(i)));
	return nearest.best;
}

/* A rule is tried on each input of a large PHI, so listing them all would cost the square. */
enum { LISTED_REGS_LIMIT = 128 };

bool rule_begin(Pass *pass, const Rule *rule, const Instr *instr)
{
	RuleLog *log = pass->log;
	RuleEvent event = {
		.rule = rule, .pass = log->pass, .loc = instr->loc, .instr_id = instr->id
	};

	if (!rule->unavoidable &&
	    (log->applied >= log->limit || (log->disabled && log->disabled[rule_index(rule)])))
		return false;
	if (log->keeps_events)
		for_each_operand (operand, instr)
			if (is_reg(operand) && event.regs.count < LISTED_REGS_LIMIT)
				vector_push(&log->arena, &event.regs, operand->reg);
	vector_push(&log->arena, &log->open, event);
	return true;
}

void rule_note(Pass *pass, const char *format, ...)
{
	RuleLog *log = pass->log;
	Buffer text = {};
	va_list arguments;

	if (!log->open.count)
		return;
	va_start(arguments);
	put_format_list(&text, format, arguments);
	va_end(arguments);
	vector_last(&log->open).note = arena_copy(&log->arena, buffer_text(&text));
	buffer_release(&text);
}

void rule_record(Pass *pass, Verdict verdict)
{
	RuleLog *log = pass->log;
	RuleEvent event = vector_pop(&log->open);

	if (verdict == UNRELATED)
		return;
	event.verdict = verdict;
	if (verdict == APPLIED && !event.rule->unavoidable) {
		log->applied++;
		log->last_applied = event;
	}
	if (log->counts) {
		RuleCount *count = &log->counts[rule_index(event.rule)];

		++*(verdict == APPLIED ? &count->applied : &count->declined);
	}
	if (log->keeps_events)
		vector_push(&log->arena, &log->events, event);
}
