/* The loads of constants into $m0, as the files of this folder see them. */
#ifndef PASSES_SGPR_COPIES_M0_LOADS_H
#define PASSES_SGPR_COPIES_M0_LOADS_H

#include "mir/analysis/dominators.h"
#include "passes/sgpr_copies/sgpr_copies.h"
#include "passes/shared/block_set.h"

typedef struct Load Load;

struct Load {
	Instr *instr;
	uint32_t value;
	int64_t order;			/* rises within a block */
	Load *leader;			/* the first of its zone */
	Load *next, *first_undominated; /* among the later ones of its zone */
	Load *last, *first_unswept;	/* of the zone, kept by its leader */
	bool is_redundant;
};

typedef struct {
	uint32_t writers; /* of $m0 */
	/* These hold for the constant whose first load is `turn`. */
	const Load *turn;
	uint32_t own_writers;
	Block *top; /* the highest dominator that shares a zone with the block's start */
	Load *leader;
} BlockState;

typedef struct {
	Pass *pass;
	VECTOR(Load) loads; /* by value, then in layout order */
	Load **load_of;	    /* by instruction id */
	BlockState *blocks;
	DominatorTree tree;
	const Load *turn; /* the first load of the constant at hand */
	bool has_other_values;
	uint32_t writer_count;
	int64_t lowest_order;
	BlockSet visited; /* by the search at hand, which has yet to look at `pending` */
	BlockList pending;
} Merge;

/* ---- zones.c ---- */

/* For the constant at hand. */
BlockState *block_state(const Merge *merge, const Block *block);

void begin_search(Merge *merge);
void visit_later(Merge *merge, Block *block);

/* Sets its leader and appends it to that zone.  The loads of a constant come in layout order. */
void join_zone(Merge *merge, Load *load);

/* ---- lift.c ---- */

void lift_load(Pass *pass, Instr *load);

#endif
