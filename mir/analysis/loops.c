#include "mir/analysis/loops.h"

typedef struct {
	Arena *arena;
	const DominatorTree *dominators;
	LoopForest forest;
	Loop **outermost; /* by header number: a short cut up the loops found so far */
	BlockList pending;
} Finder;

static Loop *outermost_loop(const Finder *finder, Loop *loop)
{
	Loop *top = loop;

	while (finder->outermost[top->header->number])
		top = finder->outermost[top->header->number];
	while (loop != top) {
		Loop **short_cut = &finder->outermost[loop->header->number];

		loop = *short_cut;
		*short_cut = top;
	}
	return top;
}

static void queue_predecessors(Finder *finder, const Block *block, const Block *header)
{
	for_each (predecessor, &block->predecessors)
		if (block_is_reachable(finder->dominators, *predecessor) &&
		    block_dominates(finder->dominators, header, *predecessor))
			vector_push(finder->arena, &finder->pending, *predecessor);
}

/* Walks back from the latches.  Inner loops are known already, and are stepped over whole. */
static void find_loop_at(Finder *finder, Block *header)
{
	queue_predecessors(finder, header, header);
	if (!finder->pending.count)
		return;

	Loop *loop = ARENA_NEW(finder->arena, Loop);

	*loop = (Loop){ .header = header, .size = 1 };
	vector_push(finder->arena, &finder->forest.loops, loop);
	finder->forest.innermost[header->number] = loop;
	while (finder->pending.count) {
		const Block *block = vector_pop(&finder->pending);
		Loop *inner = block_loop(&finder->forest, block);
		Loop *known = inner ? outermost_loop(finder, inner) : nullptr;

		if (!known) {
			finder->forest.innermost[block->number] = loop;
			queue_predecessors(finder, block, header);
		} else if (known != loop) {
			known->parent = finder->outermost[known->header->number] = loop;
			loop->size += known->size;
			queue_predecessors(finder, known->header, header);
		}
	}
}

static void number_loops(Arena *arena, const LoopForest *forest)
{
	uint32_t *next_free = ARENA_ARRAY(arena, uint32_t, forest->loops.count), next_outermost = 0;

	for (uint32_t i = forest->loops.count; i-- > 0;) {
		Loop *loop = forest->loops.items[i];
		uint32_t *next = loop->parent ? &next_free[loop->parent->number] : &next_outermost;

		loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
		loop->number = *next;
		*next += loop->size;
		next_free[loop->number] = loop->number + 1;
	}
}

LoopForest find_loops(Arena *arena, const Function *fn, const DominatorTree *dominators)
{
	Finder finder = { .arena = arena,
			  .dominators = dominators,
			  .forest.innermost = ARENA_ARRAY(arena, Loop *, fn->block_count),
			  .outermost = ARENA_ARRAY(arena, Loop *, fn->block_count) };

	for (uint32_t i = dominators->preorder.count; i-- > 0;)
		find_loop_at(&finder, dominators->preorder.items[i]);
	number_loops(arena, &finder.forest);
	return finder.forest;
}
