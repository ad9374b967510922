/*
 * Keep the operands of a run of loads live to its end.
 *
 * The hardware issues adjacent loads of one kind as a clause.  With XNACK, a page fault replays the
 * whole clause, so no load in it may overwrite a register that the clause reads.  A KILL after the
 * last load stops the register allocator from reusing an address for a result, which would break
 * the clause in two.  That costs registers, so a clause ends before it would cost occupancy.
 */
#include "mir/function_limits.h"
#include "passes/form_clauses/clause.h"

/* The counters of outstanding loads have four bits, and a longer clause would stall on them. */
PASS_SETTING(usual_length_limit, "amdgpu-max-memory-clause", 15,
	     "the most loads in one memory clause");

/* Put off until a load turns up that could use it. */
static void analyze(Former *former)
{
	Pass *pass = former->pass;
	const Function *fn = former->fn;

	former->liveness = compute_liveness(pass->scratch, fn);
	former->inherits_parts = ARENA_ARRAY(pass->scratch, bool, fn->regs.count);
	for_each (piece, &former->pieces_with_parts)
		former->inherits_parts[reg_number(*piece)] = true;
	former->budget = budget_for(pass->scratch, fn, &former->liveness);
	former->length_limit = function_number_attribute(fn, STR("amdgpu-max-memory-clause"),
							 pass_setting(pass, &usual_length_limit));
}

/* ---- Finding a clause.  These two rules only choose; protect.c edits. ---- */

static bool wants_clauses(const Function *fn)
{
	return fn->target.xnack && !ir_attribute(&fn->ir, STR("optnone"));
}

static Verdict decline_function(Pass *pass)
{
	if (pass->target->xnack)
		return DECLINE(pass, "the function is optnone");
	if (subtarget_has(pass->target, FEATURE_xnack_support))
		return DECLINE(pass,
			       "XNACK is off, so no load is replayed; -mattr=+xnack turns it on");
	return DECLINE(pass, "%.*s has no XNACK, so no load is replayed",
		       STR_ARG(subtarget_name(pass->target)));
}

CLAUSE_RULE(start_clause, "begin a clause at a load");
static Verdict start_clause(Former *former, Instr *load)
{
	if (!wants_clauses(former->fn))
		return decline_function(former->pass);
	if (check_replayable(former->pass, load) != APPLIED)
		return DECLINED;
	if (!former->liveness.ranges)
		analyze(former);
	clause_begin(&former->clause, load);

	const Pressure lately = budget_restart(former);

	budget_charge(former);
	if (check_independent(former->pass, &former->clause, load) != APPLIED ||
	    check_affordable(former, lately) != APPLIED)
		return DECLINED;
	clause_add(former->pass->scratch, &former->clause, load);
	return APPLIED;
}

CLAUSE_RULE(extend_clause, "add the next instruction to a clause, or say why the clause ends");
static Verdict extend_clause(Former *former, Instr *next)
{
	Pass *pass = former->pass;
	const Clause *clause = &former->clause;

	if (!next)
		return DECLINE(pass, "the block ends");
	if (!load_kind(next))
		return DECLINE(pass, "%s is not a vector or scalar memory load",
			       describe_opcode(pass, next->opcode));
	if (load_kind(next) != load_kind(clause->first))
		return DECLINE(pass, "vector and scalar loads do not share a clause");
	if (clause->length >= former->length_limit)
		return DECLINE(pass, "the clause is full: amdgpu-max-memory-clause is %u",
			       former->length_limit);
	if (check_replayable(pass, next) != APPLIED ||
	    check_independent(pass, clause, next) != APPLIED ||
	    check_affordable(former, budget_charge(former)) != APPLIED)
		return DECLINED;
	clause_add(pass->scratch, &former->clause, next);
	return APPLIED_AS(pass, "load %u of the clause", clause->length);
}

/* ---- The walk ---- */

/* Instructions that emit no code do not part two loads. */
static Instr *next_emitted(Instr *instr)
{
	do
		instr = instr->next;
	while (instr && instr_is(instr, TRAIT_meta));
	return instr;
}

/* Returns the first instruction that it leaves alone. */
static Instr *form_clause_at(Former *former, Instr *load)
{
	Pass *pass = former->pass;
	const Clause *clause = &former->clause;
	Instr *next = next_emitted(load);

	if (!TRY_WITH(pass, start_clause, load, former, load))
		return next;
	while (TRY_WITH(pass, extend_clause, next ? next : clause->last, former, next))
		next = next_emitted(clause->last);
	if (clause->length > 1)
		protect_clause(former);
	return next;
}

void form_memory_clauses(Pass *pass, Function *fn)
{
	Former former = { .pass = pass, .fn = fn };

	fn->properties &= ~(uint32_t)PROPERTY_SSA;
	former.pieces_with_parts = settle_liveness_flags(pass);
	for_each_block (block, fn) {
		former.budget.previous_start = nullptr;
		for (Instr *instr = block->first; instr;) {
			if (!load_kind(instr)) {
				instr = instr->next;
				continue;
			}
			instr = form_clause_at(&former, instr);
			/* One load has been enough to say why. */
			if (!wants_clauses(fn))
				return;
		}
	}
}
