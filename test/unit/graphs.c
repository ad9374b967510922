/* Dominators and loops of random flow graphs, against their definitions. */
#include "mir/analysis/loops.h"
#include "mir/edit_blocks.h"
#include "test/unit/unit.h"

enum { GRAPHS = 2000, MOST_BLOCKS = 10 };

typedef uint32_t BlockSet; /* by number */

static Function *random_graph(uint64_t seed)
{
	Function *fn = function_create();
	const uint64_t count = 1 + random_below(&seed, MOST_BLOCKS);
	Block *blocks[MOST_BLOCKS];

	for (uint64_t i = 0; i < count; i++)
		blocks[i] = block_create(fn, fn->last_block, 0);
	for (uint64_t edges = 2 * count; edges--;) {
		Block *from = blocks[random_below(&seed, count)];
		Block *to = blocks[random_below(&seed, count)];

		if (!block_has_successor(from, to))
			block_add_successor(from, to, PROBABILITY_UNKNOWN);
	}
	return fn;
}

static BlockSet only(const Block *block)
{
	return UINT32_C(1) << block->number;
}

/* `seen`, and what paths from `block` reach without entering it. */
static BlockSet reach(const Block *block, BlockSet seen)
{
	if (seen & only(block))
		return seen;
	seen |= only(block);
	for_each (edge, &block->successors)
		seen = reach(edge->block, seen);
	return seen;
}

static bool dominates(const Block *above, const Block *below)
{
	return above == below || !(reach(above->function->first_block, only(above)) & only(below));
}

static bool is_reachable(const Block *block)
{
	return reach(block->function->first_block, 0) & only(block);
}

/* Whether `block` reaches an edge back to `header` without passing through it. */
static bool is_in_loop(const Block *header, const Block *block)
{
	if (!is_reachable(block) || !dominates(header, block))
		return false;
	for_each (latch, &header->predecessors)
		if (is_reachable(*latch) && dominates(header, *latch) &&
		    (block == header ||
		     (*latch != header && reach(block, only(header)) & only(*latch))))
			return true;
	return false;
}

START_TEST(dominators_cut_every_path)
{
	for (uint64_t seed = 0; seed < GRAPHS; seed++) {
		Function *fn = random_graph(seed);
		const DominatorTree tree = dominator_tree(&fn->arena, fn);
		bool agrees = true;

		for_each_block (above, fn)
			for_each_block (below, fn)
				agrees &= block_dominates(&tree, above, below) ==
					  dominates(above, below);
		ck_assert_msg(agrees, "graph %u", (unsigned)seed);
		function_destroy(fn);
	}
}
END_TEST

static bool forest_says(const LoopForest *forest, const Block *header, const Block *block)
{
	const Loop *loop = block_loop(forest, header);

	return loop && loop->header == header && loop_contains(forest, loop, block);
}

START_TEST(loops_hold_what_leads_back)
{
	for (uint64_t seed = 0; seed < GRAPHS; seed++) {
		Function *fn = random_graph(seed);
		const DominatorTree tree = dominator_tree(&fn->arena, fn);
		const LoopForest forest = find_loops(&fn->arena, fn, &tree);
		bool agrees = true;

		for_each_block (header, fn)
			for_each_block (block, fn)
				agrees &= forest_says(&forest, header, block) ==
					  is_in_loop(header, block);
		ck_assert_msg(agrees, "graph %u", (unsigned)seed);
		function_destroy(fn);
	}
}
END_TEST

UNIT_TESTS(dominators_cut_every_path, loops_hold_what_leads_back)
