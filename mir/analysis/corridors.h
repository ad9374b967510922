/*
 * A corridor is a run of blocks in the layout that can only be entered at its first block and only
 * be left for the block after its last.  It may hold any branches and loops, provided that every
 * block lies on some way through.  So a value that the corridor does not touch fares alike in all
 * of its blocks, and a data-flow problem can cross it in one step.
 *
 * Blocks go by their index in the numbering's spans.
 */
#ifndef MIR_ANALYSIS_CORRIDORS_H
#define MIR_ANALYSIS_CORRIDORS_H

#include "mir/analysis/numbering.h"

typedef struct {
	/* By block: a rising list that holds it.  A corridor runs from any member to any later. */
	const SpanList **doors;
} Corridors;

Corridors find_corridors(Arena *arena, const Function *fn, const Numbering *numbering);

static inline bool corridor_leads_to(const Corridors *corridors, uint32_t block)
{
	return corridors->doors[block]->items[0] < block;
}

/*
 * The first block of the longest corridor that leads to `block` and starts no earlier than
 * `earliest`.  `block` itself if there is none.
 */
uint32_t corridor_start(const Corridors *corridors, uint32_t block, uint32_t earliest);

#endif
