/* The state of score_entries.  A rank numbers the vertices of one role; see reach.h. */
#ifndef PASSES_SGPR_COPIES_SCORE_SCORING_H
#define PASSES_SGPR_COPIES_SCORE_SCORING_H

#include "passes/sgpr_copies/score/score.h"

typedef enum {
	STAYING, /* so far */
	EMPTIED, /* its chain is gone; each move of a sibling puts it first in line again */
	LEAVING, /* waits in line to move */
	MOVED,
} Fate;

/* Copies that no path connects cannot affect each other. */
typedef struct {
	Spans lost; /* the scalar instructions that no copy counts any more */
	uint32_t lost_count, scalar_count, source_count, staying_count;
	Numbers *sleepers; /* by the lost_count at which they wake */
	Numbers emptied;
	/* The copies that `tallies` counts, and how many sources the unmoved among them have. */
	Spans tallied;
	uint32_t tallied_sources;
} Group;

typedef struct {
	Entry *entry;
	Group *group;
	Spans chain; /* as of its last scoring */
	Spans siblings;
	uint32_t rank;	   /* among the copies */
	uint32_t source;   /* an index of `tallies` */
	uint32_t wakes_at; /* the lost_count at which to score it again, or 0 */
	Fate fate;
} Copy;

/* A scalar instruction, by rank.  One more link ends every list of rivals. */
typedef struct {
	Spans feeders; /* the ranks of the copies that reach it */
	uint32_t feeder_count;
	uint32_t next_rival; /* the next that has more feeders, or as many but other ones */
	uint32_t far_rival;  /* one further along those, for a search in logarithmic time */
	uint32_t rival_count;
} Link;

typedef struct {
	Arena *arena;
	const FlowGraph *graph;
	Reach chains;
	Link *links;
	Copy *copies;
	uint32_t *copy_at; /* by rank: an index of `copies` */
	uint32_t *tallies; /* by source */
	uint32_t *visited_in, search_count;
	Numbers line;  /* the copies that are to move, the last first */
	Numbers woken; /* those that the move at hand concerns */
	Numbers pending;
} Scoring;

/* ---- siblings.c ---- */

void list_links(Scoring *all, const Reach *feeders);

/* The feeders of the busiest instruction in its chain, itself among them. */
Spans find_siblings(Scoring *all, const Copy *copy);

/* Counts the source of a copy in or out of its group's tallies. */
void tally_source(Scoring *all, const Copy *copy, bool joins);
uint32_t count_other_sources(Scoring *all, const Copy *copy);

#endif
