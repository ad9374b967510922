/*
 * Each register is solved alone, all its lanes at once, over only the blocks that concern it.
 * First the lanes that reads need flow backward as far as the writes; then the lanes that writes
 * supply flow forward within those.  What is both needed and supplied is live.
 *
 * A corridor of blocks that do not mention the register counts as one empty block, so that a
 * long live range costs no more than a short one.
 */
#include "mir/analysis/liveness.h"

#include <stdlib.h>

#include "mir/analysis/corridors.h"

/* All that one point does to the register.  It reads first. */
typedef struct {
	LaneMask reads, writes;
	LaneMask ends;	 /* lose their old value: those written, or all at an `undef` write */
	LaneMask needed; /* afterwards */
	Point point;
} Access;

typedef struct {
	LaneMask ends;
	LaneMask needed_in, needed_out, supplied_in, supplied_out;
	uint32_t first_access, access_count;
	uint32_t corridor_end; /* if it stands for a whole corridor, the block after that; else 0 */
} BlockFlow;

struct RangeFinder {
	Arena *arena;
	const Function *fn;
	const Numbering *numbering;
	Corridors corridors; /* found when a register first needs them */
	/* Blocks go by their index in the numbering's spans.  All is zero between registers. */
	BlockFlow *flows;
	uint64_t *concerned;
	uint32_t first_concerned, past_concerned;
	VECTOR(uint32_t) pending;
	VECTOR(Access) accesses;
	VECTOR(LiveStep) steps;
};

RangeFinder *range_finder_create(Arena *arena, const Function *fn, const Numbering *numbering)
{
	RangeFinder *finder = ARENA_NEW(arena, RangeFinder);

	*finder = (RangeFinder){ .arena = arena,
				 .fn = fn,
				 .numbering = numbering,
				 .flows = ARENA_ARRAY(arena, BlockFlow, numbering->block_count),
				 .concerned = bitset_new(arena, numbering->block_count) };
	return finder;
}

static BlockFlow *concern(RangeFinder *finder, uint32_t block)
{
	bitset_add(finder->concerned, block);
	finder->first_concerned = MIN(finder->first_concerned, block);
	finder->past_concerned = MAX(finder->past_concerned, block + 1);
	return &finder->flows[block];
}

/* ---- What the operands do ---- */

static Access operand_access(const RangeFinder *finder, const Operand *operand, Tracking tracking)
{
	const LaneMask lanes = tracking == TRACK_WHOLE ? reg_lanes(finder->fn, operand->reg)
						       : operand_lanes(finder->fn, operand);
	Access access = { .point = operand_point(finder->numbering, operand) };

	if (is_def(operand)) {
		access.writes = lanes;
		access.ends = is_undef(operand) ? ALL_LANES : lanes;
	}
	if (!is_def(operand) || (tracking == TRACK_WHOLE && operand_reads(operand)))
		access.reads = lanes;
	return access;
}

static int compare_points(const void *a, const void *b)
{
	const Point first = ((const Access *)a)->point, second = ((const Access *)b)->point;

	return (first > second) - (first < second);
}

static void merge_accesses_at_one_point(RangeFinder *finder)
{
	Access *last = nullptr;
	uint32_t count = 0;

	for_each (access, &finder->accesses) {
		if (last && last->point == access->point) {
			last->reads |= access->reads;
			last->writes |= access->writes;
			last->ends |= access->ends;
		} else {
			last = &finder->accesses.items[count++];
			*last = *access;
		}
	}
	finder->accesses.count = count;
}

static void gather_accesses(RangeFinder *finder, Reg reg, Tracking tracking)
{
	Point latest = 0;
	bool in_order = true;

	finder->accesses.count = 0;
	for_each_mention (operand, finder->fn, reg) {
		if (!operand_affects_liveness(operand))
			continue;

		const Access access = operand_access(finder, operand, tracking);

		in_order &= latest <= access.point;
		latest = access.point;
		vector_push(finder->arena, &finder->accesses, access);
	}
	if (!in_order)
		qsort(finder->accesses.items, finder->accesses.count, sizeof(Access),
		      compare_points);
	merge_accesses_at_one_point(finder);
}

/* Works out each block's own effect, and queues those that read what they did not write. */
static void summarize_blocks(RangeFinder *finder)
{
	for (uint32_t i = 0; i < finder->accesses.count; i++) {
		const Access *access = &finder->accesses.items[i];
		const uint32_t block = finder->numbering->span_at[access->point];
		BlockFlow *flow = concern(finder, block);

		if (!flow->access_count++)
			flow->first_access = i;
		if (!flow->needed_in && access->reads & ~flow->ends)
			vector_push(finder->arena, &finder->pending, block);
		flow->needed_in |= access->reads & ~flow->ends;
		flow->ends |= access->ends;
		flow->supplied_out = (flow->supplied_out & ~access->ends) | access->writes;
	}
}

/* ---- Between blocks ---- */

static bool grow(LaneMask *lanes, LaneMask more)
{
	const bool grows = more & ~*lanes;

	*lanes |= more;
	return grows;
}

/* The block after the last one above `block` that mentions the register, or else the entry. */
static uint32_t first_untouched(const RangeFinder *finder, uint32_t block)
{
	const Access *accesses = finder->accesses.items;
	const Point top = finder->numbering->spans[block].first;
	uint32_t low = 0, high = finder->accesses.count;

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (accesses[middle].point < top)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? finder->numbering->span_at[accesses[low - 1].point] + 1 : 0;
}

/* Where the untouched corridor that leads to `block` starts; `block` itself if there is none. */
static uint32_t enter_corridor(RangeFinder *finder, uint32_t block)
{
	if (!block || finder->flows[block - 1].access_count)
		return block;
	if (!finder->corridors.doors)
		finder->corridors = find_corridors(finder->arena, finder->fn, finder->numbering);
	if (!corridor_leads_to(&finder->corridors, block))
		return block;

	const uint32_t start =
		corridor_start(&finder->corridors, block, first_untouched(finder, block));

	if (start < block)
		finder->flows[start].corridor_end = block;
	return start;
}

static void need_after(RangeFinder *finder, uint32_t block, LaneMask lanes)
{
	BlockFlow *flow = concern(finder, block);

	flow->needed_out |= lanes;
	if (grow(&flow->needed_in, lanes & ~flow->ends))
		vector_push(finder->arena, &finder->pending, block);
}

static void spread_needs(RangeFinder *finder)
{
	while (finder->pending.count) {
		const uint32_t block = vector_pop(&finder->pending);
		const BlockFlow *flow = &finder->flows[block];
		const uint32_t start = enter_corridor(finder, block);

		/* An edge from within the block's own corridor brings no news. */
		for_each (before, &finder->numbering->spans[block].predecessors)
			if (*before < block)
				need_after(finder, MIN(*before, start), flow->needed_in);
			else if (*before >= flow->corridor_end)
				need_after(finder, *before, flow->needed_in);
	}
}

static void supply_before(RangeFinder *finder, uint32_t block, LaneMask lanes)
{
	BlockFlow *flow = &finder->flows[block];

	flow->supplied_in |= lanes & flow->needed_in;
	if (grow(&flow->supplied_out, flow->supplied_in & ~flow->ends))
		vector_push(finder->arena, &finder->pending, block);
}

static void spread_supplies(RangeFinder *finder)
{
	const Numbering *numbering = finder->numbering;

	for (uint32_t i = 0; i < finder->accesses.count;) {
		const uint32_t block = numbering->span_at[finder->accesses.items[i].point];

		if (finder->flows[block].needed_out)
			vector_push(finder->arena, &finder->pending, block);
		i += finder->flows[block].access_count;
	}
	while (finder->pending.count) {
		const uint32_t block = vector_pop(&finder->pending);
		const BlockFlow *flow = &finder->flows[block];

		if (flow->corridor_end)
			supply_before(finder, flow->corridor_end, flow->supplied_out);
		else
			for_each (after, &numbering->spans[block].successors)
				supply_before(finder, *after, flow->supplied_out);
	}
}

/* ---- Within blocks ---- */

/* A later step at the same point replaces an earlier one. */
static void add_step(RangeFinder *finder, Point from, LaneMask lanes)
{
	if (finder->steps.count && vector_last(&finder->steps).from == from)
		finder->steps.count--;
	if (lanes != (finder->steps.count ? vector_last(&finder->steps).lanes : 0))
		vector_push(finder->arena, &finder->steps, (LiveStep){ lanes, from });
}

static void add_block_steps(RangeFinder *finder, const BlockFlow *flow, Point first, Point end)
{
	Access *accesses = finder->accesses.items + flow->first_access;
	LaneMask needed = flow->needed_out, supplied = flow->supplied_in;

	for (uint32_t i = flow->access_count; i--;) {
		accesses[i].needed = needed;
		needed = (needed & ~accesses[i].ends) | accesses[i].reads;
	}
	add_step(finder, first, supplied);
	for (uint32_t i = 0; i < flow->access_count; i++) {
		supplied = (supplied & ~accesses[i].ends) | accesses[i].writes;
		add_step(finder, accesses[i].point + 1, supplied & accesses[i].needed);
	}
	add_step(finder, end + 1, 0);
}

/* Also leaves the blocks ready for the next register. */
static void collect_steps(RangeFinder *finder)
{
	const BlockSpan *spans = finder->numbering->spans;
	const size_t past = finder->past_concerned;

	for (size_t block = finder->first_concerned; block < past;) {
		BlockFlow *flow = &finder->flows[block];
		const size_t next = MAX(block + 1, flow->corridor_end);

		add_block_steps(finder, flow, spans[block].first, spans[next - 1].end);
		*flow = (BlockFlow){};
		bitset_remove(finder->concerned, block);
		block = bitset_next(finder->concerned, past, next);
	}
}

LiveRange find_live_range(RangeFinder *finder, Reg virtual, Tracking tracking)
{
	finder->first_concerned = UINT32_MAX;
	finder->past_concerned = 0;
	finder->steps.count = 0;
	gather_accesses(finder, virtual, tracking);
	summarize_blocks(finder);
	spread_needs(finder);
	spread_supplies(finder);
	collect_steps(finder);
	return (LiveRange){ finder->steps.items, finder->steps.count };
}

LiveStep live_step_at(LiveRange range, Point point)
{
	uint32_t low = 0, high = range.count;

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (range.items[middle].from <= point)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? range.items[low - 1] : (LiveStep){};
}

/* ---- The whole function ---- */

bool reg_has_parts(const Function *fn, Reg virtual)
{
	if (class_has_disjoint_parts(reg_class(fn, virtual)))
		for_each_mention (operand, fn, virtual)
			if (operand->subreg && operand_affects_liveness(operand))
				return true;
	return false;
}

static LiveRange keep_range(Arena *arena, LiveRange range)
{
	const size_t size = range.count * sizeof(LiveStep);

	if (size)
		range.items = memcpy(arena_allocate(arena, size), range.items, size);
	return range;
}

Liveness compute_liveness(Arena *arena, const Function *fn)
{
	const Liveness liveness = { number_instructions(arena, fn),
				    ARENA_ARRAY(arena, LiveRange, fn->regs.count),
				    ARENA_ARRAY(arena, bool, fn->regs.count) };
	RangeFinder *finder = range_finder_create(arena, fn, &liveness.numbering);

	for (uint32_t number = 0; number < fn->regs.count; number++) {
		const Reg reg = virtual_reg(number);
		const bool has_parts = reg_has_parts(fn, reg);

		liveness.has_parts[number] = has_parts;
		liveness.ranges[number] = keep_range(
			arena, find_live_range(finder, reg, has_parts ? TRACK_LANES : TRACK_WHOLE));
	}
	return liveness;
}
