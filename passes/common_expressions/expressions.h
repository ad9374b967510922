/* What the rules of machine-cse share. */
#ifndef PASSES_COMMON_EXPRESSIONS_EXPRESSIONS_H
#define PASSES_COMMON_EXPRESSIONS_EXPRESSIONS_H

#include "mir/analysis/graph.h"
#include "mir/analysis/unchanging.h"
#include "passes/pass.h"

typedef struct Widening Widening;

/* What is known of the active lanes.  Positions count the visited instructions from 1. */
typedef struct {
	Graph graph;
	uint32_t *saved_at;    /* by virtual register: where it was copied from $exec, or 0 */
	uint32_t last_write;   /* of $exec */
	const Widening **last; /* by block number */
} Lanes;

/* An instruction passed so far that kills a physical register. */
typedef struct {
	const Instr *instr;
	uint32_t position;
} Killer;

typedef struct {
	Pass *pass;
	Function *fn;
	DominatorTree dominators;
	BlockList order; /* each block after those that dominate it */
	PhysicalRegs physical;
	Lanes lanes;
	uint64_t *feeds_phi; /* by virtual register */
	VECTOR(Killer) killers;
	RegList never_killed; /* physical registers that have lost their kill flags everywhere */
} Expressions;

/* ---- table.c ---- */

typedef struct Sighting Sighting;

/* One instruction that computes an expression. */
struct Sighting {
	Instr *instr;
	Block *block; /* where the value is to be had */
	Sighting *older;
	uint32_t hash;
	uint32_t position; /* in the order of visiting */
};

typedef struct {
	Arena *arena;
	Sighting **buckets;
	uint32_t mask;
} ExpressionTable;

/* Whether running it again on the same operands is sure to give the same results, and no more. */
bool instr_is_expression(const Instr *instr);

ExpressionTable expression_table(Arena *arena, const Function *fn);

/*
 * The newest sighting of what `instr` computes.  With `scope`, only one in a dominating block
 * counts and the others are forgotten, so blocks must be asked about in a preorder of that tree.
 */
Sighting *table_find(ExpressionTable *table, const Instr *instr, const DominatorTree *scope);
Sighting *table_add(ExpressionTable *table, Instr *instr);

/* ---- physical.c.  The two checks return APPLIED if they find nothing to decline for. ---- */

/* Whether `earlier` reads, or leaves for later readers, the same in this operand's register. */
Verdict check_physical_operand(Expressions *all, const Instr *earlier, const Operand *operand);

/* Whether the physical registers that `later` reads are as they were just after `earlier`. */
Verdict check_physical_sources(Pass *pass, const Instr *earlier, const Instr *later);

/* Whether something may read the physical register that this operand defines. */
bool physical_result_is_needed(const Operand *def);

/* ---- prolong.c ---- */

void follow_kills(Expressions *all, const Instr *instr, uint32_t position);
/* Lets `earlier` serve the readers of the repeat's `result`. */
void prolong_physical_result(Expressions *all, const Sighting *earlier, const Operand *result);

/* ---- lanes.c ---- */

Lanes start_lanes(Arena *arena, const Function *fn);
void lanes_enter_block(Expressions *all, const Block *block);
void follow_lanes(Expressions *all, const Instr *instr, uint32_t position);

/* Whether `earlier` left the right value in each lane that runs `later`; APPLIED if so. */
Verdict check_lanes(Expressions *all, const Sighting *earlier, const Instr *later);

/* ---- pressure.c ---- */

/* Whether `kept`, or a new result in `above`, should live on to the uses of `result`. */
Verdict check_worth_keeping(Expressions *all, const Operand *kept, const Operand *result);
Verdict check_worth_hoisting(Pass *pass, const Block *above, const Operand *result);

/* ---- hoist.c ---- */

void hoist_partial_repeats(Expressions *all);

#endif
