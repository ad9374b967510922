/* Restrains the rules and records what they did, over the passes run on one function. */
#ifndef PASSES_RULE_LOG_H
#define PASSES_RULE_LOG_H

#include "passes/pass.h"

constexpr uint64_t NO_REWRITE_LIMIT = UINT64_MAX;

typedef struct {
	const Rule *rule;
	const char *pass;
	Verdict verdict;
	Loc loc;
	uint32_t instr_id;
	RegList regs; /* that the instruction mentioned when the rule began */
	Str note;     /* may be empty if the rule applied */
} RuleEvent;

typedef VECTOR(RuleEvent) RuleEvents;

static inline Str event_reason(const RuleEvent *event)
{
	return event->note.size ? event->note : str_of(event->rule->description);
}

/* The logs of several threads may share these. */
typedef struct {
	_Atomic uint64_t applied, declined;
} RuleCount;

/* Set the first four fields and zero the rest. */
struct RuleLog {
	const bool *disabled; /* by rule_index; or nullptr */
	uint64_t limit;	      /* no rule begins once this many have applied */
	RuleCount *counts;    /* by rule_index; or nullptr */
	bool keeps_events;

	uint64_t applied;
	RuleEvent last_applied;
	RuleEvents events, open;
	const char *pass;
	Arena arena; /* the owner releases it */
};

/* The rules of all passes. */
size_t rule_count(void);
const Rule *rule_at(size_t index);
size_t rule_index(const Rule *rule);

typedef VECTOR(const Rule *) RuleList;

RuleList rules_by_name(Arena *arena);

/* With dashes, as users spell it. */
Str rule_name(Arena *arena, const Rule *rule);
bool rule_is_named(const Rule *rule, Str name);
bool rule_belongs_to(const Rule *rule, Str pass);
Str rule_nearest(Arena *arena, Str name);

#endif
