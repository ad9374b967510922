/* What a pass is given, and how it names its rules.  passes/README.md shows a whole pass. */
#ifndef PASSES_PASS_H
#define PASSES_PASS_H

#include "mir/build.h"
#include "mir/support/diagnostics.h"

typedef struct RuleLog RuleLog;

/* One run of one pass over one function. */
typedef struct {
	Function *fn;
	const Subtarget *target;
	Arena *scratch;		  /* released when the pass returns */
	Diagnostics *diagnostics; /* for input that the pass cannot handle, and printing passes */
	const uint32_t *settings; /* see PASS_SETTING */
	RuleLog *log;		  /* nullptr unless some option watches or restrains the rules */
	bool wants_reasons;
} Pass;

#define PASS(function, name, needs, description) void function(Pass *pass, Function *fn);
#include "passes/passes.def"
#undef PASS

/*
 * The linker gathers each kind of record into an array, so a pass declares its rules and settings
 * where it uses them, and nothing is registered at start.
 */
#define LISTED_IN(list) [[gnu::used, gnu::section(#list), gnu::aligned(8)]]

/* ---- Rules ---- */

typedef struct {
	char passes[64]; /* comma-separated */
	char name[48];	 /* users spell it with dashes */
	char description[110];
	bool unavoidable, unconditional;
} Rule;

/* Declares the function `name` to be a rule.  EXTERN_RULE lets another file TRY it. */
#define RULE(passes, name, description)                                                            \
	LISTED_IN(mirrun_rules)                                                                    \
	const Rule name##_rule = { passes, #name, description, false, false }
/* A rule that never declines.  A RULE must decline somewhere in test/; see test/rules. */
#define UNCONDITIONAL_RULE(passes, name, description)                                              \
	LISTED_IN(mirrun_rules) const Rule name##_rule = { passes, #name, description, false, true }
/*
 * A rule that finishes what another began, so that the function is not valid without it.  It is
 * reported like any other, but cannot be disabled and does not count towards the limit.
 */
#define UNAVOIDABLE_RULE(passes, name, description)                                                \
	LISTED_IN(mirrun_rules) const Rule name##_rule = { passes, #name, description, true, false }
#define EXTERN_RULE(name) extern const Rule name##_rule

/*
 * A rule asks all its questions, then edits, and leaves valid MIR behind.  It returns APPLIED,
 * DECLINE with a reason, or UNRELATED when the instruction is not of the shape it is about.
 */
typedef enum { UNRELATED, DECLINED, APPLIED } Verdict;

/* Takes printf's arguments, and evaluates them only if someone will read the reason. */
#define DECLINE(pass, ...)                                                                         \
	(unlikely((pass)->wants_reasons) ? rule_note(pass, __VA_ARGS__) : (void)0, DECLINED)
/* APPLIED, with a word on what was done or why. */
#define APPLIED_AS(pass, ...)                                                                      \
	(unlikely((pass)->wants_reasons) ? rule_note(pass, __VA_ARGS__) : (void)0, APPLIED)

/*
 * TRY(pass, rule, instr) calls rule(pass, instr), and TRY_WITH(pass, rule, instr, ...) calls
 * rule(...).  Both report at `instr`, and give whether the rule applied.  Rules may nest.
 */
#define TRY(pass, rule, instr) TRY_WITH(pass, rule, instr, pass, instr)
#define TRY_WITH(pass, rule, instr, ...) TRY_AS(pass, &rule##_rule, instr, rule(__VA_ARGS__))
/* For a Rule that is chosen at run time, or has several steps: `verdict` is any expression. */
#define TRY_AS(pass, rule, instr, verdict)                                                         \
	((!(pass)->log || rule_begin(pass, rule, instr)) ? rule_end(pass, verdict) : false)

/* False if the rule is disabled or the limit on rewrites is reached. */
bool rule_begin(Pass *pass, const Rule *rule, const Instr *instr);
[[gnu::format(printf, 2, 3)]]
void rule_note(Pass *pass, const char *format, ...);
void rule_record(Pass *pass, Verdict verdict);

static inline bool rule_end(Pass *pass, Verdict verdict)
{
	if (unlikely(pass->log))
		rule_record(pass, verdict);
	return verdict == APPLIED;
}

/* For use within DECLINE and APPLIED_AS: "%9", "$vcc", "3.25 (0x40500000)". */
const char *describe_reg(Pass *pass, Reg reg);
const char *describe_operand(Pass *pass, const Operand *operand);
/* As describe_operand, with a constant read as an operand of `type` would read it. */
const char *describe_value(Pass *pass, const Operand *operand, OperandType type);
/* "src1 of V_ADD_F32_e32" */
const char *describe_place(Pass *pass, const Instr *instr, unsigned index);
const char *describe_opcode(Pass *pass, Opcode opcode);

/* ---- Settings: llc's numeric and boolean options that steer a pass ---- */

typedef struct {
	char option[52];
	char help[72];
	uint32_t usual;
} Setting;

#define PASS_SETTING(name, option, usual, help)                                                    \
	LISTED_IN(mirrun_settings) static const Setting name = { option, help, usual }

uint32_t pass_setting(const Pass *pass, const Setting *setting);

#endif
