/*
 * Each loop, innermost first, and then the function is a region without cycles: one whole share
 * enters at its header and is divided along the edges, with an inner loop standing as one node
 * whose edges are its exits.  The share that returns to the header gives the number of trips.
 */
#include "mir/analysis/frequency.h"

#include <stdlib.h>

#include "mir/analysis/loops.h"
#include "mir/analysis/order.h"
#include "mir/analysis/real.h"
#include "mir/edit_blocks.h"

/* A fraction of one entry into a region. */
typedef uint64_t Share;

constexpr uint64_t WHOLE_SHARE = UINT64_MAX;

enum { ENDLESS_TRIPS_LOG2 = 12, BUSIEST_LOG2 = 54 };

/* One is added so that the whole share is exactly 1, and no share is 0. */
static Real real_from_share(Share share)
{
	return real_rounded((Wide)share + 1, -64);
}

typedef struct {
	uint32_t target; /* a place in reverse postorder, like every block here */
	uint64_t weight;
} Flow;

typedef VECTOR(Flow) FlowList;

typedef struct {
	VECTOR(uint32_t) nodes; /* its own blocks, and the headers of the loops just inside it */
	FlowList exits;		/* the shares that leave it */
	Share returning;	/* to its header */
	Real header_runs;	/* for each run of the function */
} Region;

typedef struct {
	Arena *arena;
	LoopForest loops;
	BlockList blocks; /* in reverse postorder */
	uint32_t *place;  /* by block number */
	Share *shares;	  /* a loop's header has its share of the region around the loop */
	Region *regions;  /* by loop number, and then the function's */
	FlowList flows;
} Estimate;

static Region *region_of(const Estimate *all, const Loop *loop)
{
	return &all->regions[loop ? loop->number : all->loops.loops.count];
}

static int by_target(const void *a, const void *b)
{
	return (int)((const Flow *)a)->target - (int)((const Flow *)b)->target;
}

/* Leaves one flow for each target, in the targets' order.  Every edge weighs at least 1. */
static void merge_flows(FlowList *flows)
{
	uint32_t kept = 0;

	if (flows->count > 1)
		qsort(flows->items, flows->count, sizeof(Flow), by_target);
	for_each (flow, flows) {
		flow->weight = MAX(flow->weight, 1);
		if (kept && flows->items[kept - 1].target == flow->target)
			flows->items[kept - 1].weight += flow->weight;
		else
			flows->items[kept++] = *flow;
	}
	flows->count = kept;
}

static Wide total_weight(const FlowList *flows)
{
	Wide total = 0;

	for_each (flow, flows)
		total += flow->weight;
	return total;
}

/* A loop's exits weigh whole shares, of which only the leading 31 bits count, rounded. */
static void coarsen(FlowList *flows)
{
	enum { KEPT_BITS = 31 };
	const Wide total = total_weight(flows);

	if (total <= UINT32_MAX)
		return;

	const int dropped = 64 - __builtin_clzll((uint64_t)MIN(total, UINT64_MAX)) - KEPT_BITS;

	for_each (flow, flows)
		flow->weight = MAX(rounded_shift(flow->weight, dropped), 1);
}

static void deliver(Estimate *all, const Loop *loop, uint32_t source, Flow flow)
{
	const Block *target = all->blocks.items[flow.target];
	Region *region = region_of(all, loop);

	if (loop && target == loop->header)
		region->returning += flow.weight;
	else if (loop && !loop_contains(&all->loops, loop, target))
		vector_push(all->arena, &region->exits, flow);
	else if (flow.target > source)
		all->shares[flow.target] += flow.weight;
}

static void gather_flows(Estimate *all, const Loop *loop, uint32_t node)
{
	const Block *block = all->blocks.items[node];
	const Loop *own = block_loop(&all->loops, block);

	all->flows.count = 0;
	if (own != loop)
		for_each (flow, &region_of(all, own)->exits)
			vector_push(all->arena, &all->flows, *flow);
	else
		for_each (edge, &block->successors)
			vector_push(all->arena, &all->flows,
				    (Flow){ all->place[edge->block->number],
					    block_edge_probability(block, edge) });
	merge_flows(&all->flows);
	coarsen(&all->flows);
}

/* Each target takes its part of what is left, so that rounding loses nothing. */
static void divide_share(Estimate *all, const Loop *loop, uint32_t node, Share share)
{
	gather_flows(all, loop, node);

	uint64_t weight_left = (uint64_t)total_weight(&all->flows);

	for_each (flow, &all->flows) {
		assert(weight_left && "every flow has some weight");

		const uint64_t chance =
			(flow->weight * PROBABILITY_ONE + weight_left / 2) / weight_left;
		const Share taken = (Share)((Wide)share * chance / PROBABILITY_ONE);

		deliver(all, loop, node, (Flow){ flow->target, taken });
		share -= taken;
		weight_left -= flow->weight;
	}
}

static void spread_through(Estimate *all, const Loop *loop)
{
	if (loop)
		divide_share(all, loop, all->place[loop->header->number], WHOLE_SHARE);
	for_each (node, &region_of(all, loop)->nodes)
		divide_share(all, loop, *node, all->shares[*node]);
}

static void lay_out_regions(Estimate *all, const Function *fn)
{
	BlockList postorder = block_orders(all->arena, fn).postorder;

	while (postorder.count) {
		Block *block = vector_pop(&postorder);
		const Loop *loop = block_loop(&all->loops, block);
		Region *region =
			region_of(all, loop && loop->header == block ? loop->parent : loop);

		all->place[block->number] = all->blocks.count;
		vector_push(all->arena, &region->nodes, all->blocks.count);
		vector_push(all->arena, &all->blocks, block);
	}
}

/* A header comes before its loop's other blocks, and settles their scale. */
static Real count_runs(Estimate *all, uint32_t node)
{
	const Block *block = all->blocks.items[node];
	const Loop *loop = block_loop(&all->loops, block);
	const Real share = real_from_share(all->shares[node]);
	Region *region = region_of(all, loop);

	if (!loop || loop->header != block)
		return real_product(region->header_runs, share);

	const Real trips = region->returning == WHOLE_SHARE
				   ? real_rounded(1, ENDLESS_TRIPS_LOG2)
				   : real_inverse(real_from_share(WHOLE_SHARE - region->returning));

	region->header_runs =
		real_product(real_product(region_of(all, loop->parent)->header_runs, trips), share);
	return region->header_runs;
}

static const uint64_t *count_all_runs(Estimate *all, const Function *fn)
{
	uint64_t *frequencies = ARENA_ARRAY(all->arena, uint64_t, fn->block_count);
	Real *runs = ARENA_ARRAY(all->arena, Real, all->blocks.count);
	Real most = real_rounded(1, 0);

	region_of(all, nullptr)->header_runs = most;
	for (uint32_t node = 0; node < all->blocks.count; node++) {
		runs[node] = count_runs(all, node);
		if (real_exceeds(runs[node], most))
			most = runs[node];
	}

	const Real scale = real_inverse(most);

	for (uint32_t node = 0; node < all->blocks.count; node++) {
		const Real scaled = real_product(runs[node], scale);
		const int dropped = -scaled.exponent - BUSIEST_LOG2;

		frequencies[all->blocks.items[node]->number] =
			dropped < 64 ? scaled.digits >> dropped : 1;
	}
	return frequencies;
}

const uint64_t *block_frequencies(Arena *arena, const Function *fn, const DominatorTree *dominators)
{
	Estimate all = { .arena = arena,
			 .loops = find_loops(arena, fn, dominators),
			 .place = ARENA_ARRAY(arena, uint32_t, fn->block_count),
			 .shares = ARENA_ARRAY(arena, Share, fn->block_count) };

	all.regions = ARENA_ARRAY(arena, Region, all.loops.loops.count + 1);
	lay_out_regions(&all, fn);
	assert(all.blocks.items && "the entry block is reachable");
	for_each (loop, &all.loops.loops)
		spread_through(&all, *loop);
	all.shares[0] = WHOLE_SHARE;
	spread_through(&all, nullptr);
	return count_all_runs(&all, fn);
}
