/* What the parts of si-form-memory-clauses share.  Checks give APPLIED if they find no fault. */
#ifndef PASSES_FORM_CLAUSES_CLAUSE_H
#define PASSES_FORM_CLAUSES_CLAUSE_H

#include "mir/analysis/pressure.h"
#include "passes/form_clauses/flags.h"
#include "passes/form_clauses/reg_table.h"

typedef struct {
	Instr *first, *last;
	unsigned length;
	RegTable reads, writes;
} Clause;

/* The registers that the clause at hand takes, and how many it may. */
typedef struct {
	PressureProfile profile;
	unsigned sgpr_limit, vector_limit;

	Pressure pressure; /* if nothing that is live at the first load were to die */
	RegTable results;  /* the lanes that `pressure` has gained since the first load began */
	Point uncounted;   /* the next instruction whose results go into `pressure` */
	unsigned occupancy;

	/* The last load in this block that could have begun a clause, if any. */
	const Instr *previous_start;
	Pressure previous_clause; /* at its last load, with what its KILLs keep live */
} Budget;

typedef struct {
	Pass *pass;
	Function *fn;
	Liveness liveness;
	/* llc tracks these lane by lane, as it did the register they came from, up to a KILL. */
	RegList pieces_with_parts;
	bool *inherits_parts; /* the same, by register number */
	unsigned length_limit;
	Clause clause;
	Budget budget;
} Former;

static inline Point point_of(const Former *former, const Instr *instr)
{
	return instr_point(&former->liveness.numbering, instr);
}

/* ---- members.c ---- */

typedef enum { NO_LOAD, VECTOR_LOAD, SCALAR_LOAD } LoadKind;

static inline LoadKind load_kind(const Instr *instr)
{
	if (!instr_is(instr, TRAIT_may_load))
		return NO_LOAD;
	if (instr_is(instr, TRAIT_smem))
		return SCALAR_LOAD;
	return instr_is(instr, TRAIT_mubuf) || instr_is(instr, TRAIT_mtbuf) ||
			       instr_is(instr, TRAIT_flat) || instr_is(instr, TRAIT_mimg) ||
			       instr_is(instr, TRAIT_vimage) || instr_is(instr, TRAIT_vsample)
		       ? VECTOR_LOAD
		       : NO_LOAD;
}

void clause_begin(Clause *clause, Instr *first);
void clause_add(Arena *arena, Clause *clause, Instr *load);

/* Whether running the load twice does no harm: alone, and together with the clause. */
Verdict check_replayable(Pass *pass, const Instr *load);
Verdict check_independent(Pass *pass, const Clause *clause, const Instr *load);

/* ---- budget.c ---- */

Budget budget_for(Arena *arena, const Function *fn, const Liveness *liveness);

/* Starts counting for a new clause.  Gives the highest pressure since the last one began. */
Pressure budget_restart(Former *former);
/* Counts one more load, and gives the pressure with it. */
Pressure budget_charge(Former *former);
Verdict check_affordable(Former *former, Pressure pressure);

/* ---- protect.c ---- */

/* Edits the function for a clause that is complete. */
void protect_clause(Former *former);

#endif
