/* Where the values of vector-to-scalar copies flow, as a graph that knows nothing of MIR. */
#ifndef PASSES_SGPR_COPIES_SCORE_REACH_H
#define PASSES_SGPR_COPIES_SCORE_REACH_H

#include "passes/sgpr_copies/score/spans.h"

typedef VECTOR(uint32_t) Numbers;

typedef enum {
	ROLE_NONE,   /* a PHI, a scalar copy, a vector instruction */
	ROLE_ENTRY,  /* a copy from the vector bank */
	ROLE_SCALAR, /* work for the scalar unit */
	ROLE_EXIT,   /* a copy back to the vector bank */
} Role;

typedef enum { DOWNSTREAM, UPSTREAM } Direction;

typedef struct {
	Numbers neighbours[2]; /* by Direction; readers are in the order of their uses */
	Role role;
} Vertex;

typedef VECTOR(Vertex) FlowGraph;

static inline void flow_connect(Arena *arena, FlowGraph *graph, uint32_t writer, uint32_t reader)
{
	vector_push(arena, &graph->items[writer].neighbours[DOWNSTREAM], reader);
	vector_push(arena, &graph->items[reader].neighbours[UPSTREAM], writer);
}

/*
 * The vertices of one role that each vertex reaches, itself included.  They are ranked in
 * depth-first order, so that a chain or a tree of any size is a single run.
 */
typedef struct {
	Spans *sets;	 /* by vertex: ranks */
	uint32_t *ranks; /* by vertex of that role */
	Numbers members; /* by rank: the vertex */
} Reach;

Reach flow_reach(Arena *arena, const FlowGraph *graph, Direction direction, Role role);

/* By vertex: the lowest vertex that is connected to it, whichever way the edges run. */
uint32_t *flow_components(Arena *arena, const FlowGraph *graph);

#endif
