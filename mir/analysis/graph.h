/* Dominators, loops and the lanes that leave loops, worked out when a pass first asks. */
#ifndef MIR_ANALYSIS_GRAPH_H
#define MIR_ANALYSIS_GRAPH_H

#include "mir/analysis/loops.h"

/* Set the first two fields, and leave the rest zero. */
typedef struct {
	Arena *arena;
	const Function *fn;

	bool is_analysed;
	DominatorTree dominators;
	LoopForest forest;
	bool *loses_lanes; /* by loop number */
	/* A cycle with two entries is no loop of the forest, so nothing is known of its lanes. */
	bool has_unknown_cycles;
} Graph;

const Graph *analysed_graph(Graph *graph);

/*
 * Whether `scalar` changes from round to round of a loop that holds `inside` but not `outside`, and
 * that lanes leave at different times.  A vector copy made inside then holds a value for each lane.
 */
bool lanes_see_different_rounds(Graph *graph, Reg scalar, const Block *inside,
				const Block *outside);

#endif
