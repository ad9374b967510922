/*
 * Dominators by the Semi-NCA method of Georgiadis: semidominators as Lengauer and Tarjan find
 * them, then each immediate dominator as a nearest common ancestor.  Vertices are numbered in
 * depth-first order from 1; vertex 0 stands above every root.
 */
#include "mir/analysis/dominators.h"

#include <stdlib.h>

typedef struct {
	Block *block;
	uint32_t dominator; /* the parent in the search, until the last step */
	uint32_t semi;
	uint32_t ancestor, lowest_semi; /* the forest, with compressed paths */
} Vertex;

typedef struct {
	Block *block;
	uint32_t parent;
} Visit;

typedef struct {
	Arena *arena;
	bool backwards;
	uint32_t *numbers; /* by block number; 0 until visited */
	VECTOR(Vertex) vertices;
	VECTOR(Visit) visits;
	VECTOR(uint32_t) path;
} Search;

static uint32_t edge_count(const Block *block, bool backwards)
{
	return backwards ? block->predecessors.count : block->successors.count;
}

static Block *edge_target(const Block *block, bool backwards, uint32_t index)
{
	return backwards ? block->predecessors.items[index] : block->successors.items[index].block;
}

static Search start_search(Arena *arena, const Function *fn, bool backwards)
{
	Search search = { .arena = arena,
			  .backwards = backwards,
			  .numbers = ARENA_ARRAY(arena, uint32_t, fn->block_count) };

	vector_push(arena, &search.vertices, (Vertex){});
	return search;
}

static void search_from(Search *search, Block *root)
{
	vector_push(search->arena, &search->visits, (Visit){ root, 0 });
	while (search->visits.count) {
		const Visit visit = vector_pop(&search->visits);
		const uint32_t number = search->vertices.count;

		if (search->numbers[visit.block->number])
			continue;
		search->numbers[visit.block->number] = number;
		vector_push(search->arena, &search->vertices,
			    (Vertex){ visit.block, visit.parent, number, visit.parent, number });
		for (uint32_t i = edge_count(visit.block, search->backwards); i-- > 0;)
			vector_push(
				search->arena, &search->visits,
				(Visit){ edge_target(visit.block, search->backwards, i), number });
	}
}

/* The least semidominator on the way up from `from`, among the vertices after `current`. */
static uint32_t lowest_semi(Search *search, uint32_t from, uint32_t current)
{
	Vertex *vertices = search->vertices.items;

	for (uint32_t at = from; vertices[at].ancestor > current; at = vertices[at].ancestor)
		vector_push(search->arena, &search->path, at);
	while (search->path.count) {
		Vertex *vertex = &vertices[vector_pop(&search->path)];
		const Vertex *above = &vertices[vertex->ancestor];

		vertex->lowest_semi = MIN(vertex->lowest_semi, above->lowest_semi);
		vertex->ancestor = above->ancestor;
	}
	return vertices[from].lowest_semi;
}

static void find_dominators(Search *search)
{
	Vertex *vertices = search->vertices.items;

	for (uint32_t number = search->vertices.count - 1; number > 0; number--) {
		Vertex *vertex = &vertices[number];

		vertex->semi = vertex->dominator;
		for (uint32_t i = 0; i < edge_count(vertex->block, !search->backwards); i++) {
			const Block *source = edge_target(vertex->block, !search->backwards, i);
			const uint32_t from = search->numbers[source->number];
			const uint32_t semi = from ? lowest_semi(search, from, number) : number;

			vertex->semi = MIN(vertex->semi, semi);
		}
		vertex->lowest_semi = vertex->semi;
	}
	for_each (vertex, &search->vertices)
		while (vertex->dominator > vertex->semi)
			vertex->dominator = vertices[vertex->dominator].dominator;
}

/*
 * If the parent's shortcut is as long as the one that it leads to, the child's spans both; if not,
 * it leads to the parent.  The lengths then run as in a skew binary number.
 */
static Block *shortcut_below(const DominatorTree *tree, Block *parent)
{
	const DominatorNode *near = dominator_node(tree, parent);
	const DominatorNode *middle = dominator_node(tree, near->shortcut);
	const DominatorNode *far = dominator_node(tree, middle->shortcut);

	return near->depth - middle->depth == middle->depth - far->depth ? middle->shortcut
									 : parent;
}

/* A vertex comes after its dominator, so sizes add up backwards and positions follow forwards. */
static DominatorTree build_tree(Search *search, const Function *fn)
{
	const uint32_t count = search->vertices.count;
	const Vertex *vertices = search->vertices.items;
	uint32_t *sizes = ARENA_ARRAY(search->arena, uint32_t, count);
	uint32_t *next_free = ARENA_ARRAY(search->arena, uint32_t, count);
	DominatorTree tree = {
		ARENA_ARRAY(search->arena, DominatorNode, fn->block_count),
		{ ARENA_ARRAY(search->arena, Block *, count), count - 1, count },
	};

	find_dominators(search);
	for (uint32_t number = count - 1; number > 0; number--)
		sizes[vertices[number].dominator] += ++sizes[number];
	for (uint32_t number = 1; number < count; number++) {
		const Vertex *vertex = &vertices[number];
		DominatorNode *node = &tree.nodes[vertex->block->number];

		node->parent = vertices[vertex->dominator].block;
		node->shortcut = node->parent ? shortcut_below(&tree, node->parent) : vertex->block;
		node->size = sizes[number];
		node->position = next_free[vertex->dominator];
		next_free[vertex->dominator] += node->size;
		next_free[number] = node->position + 1;
		tree.preorder.items[node->position] = vertex->block;
		if (node->parent) {
			DominatorNode *above = &tree.nodes[node->parent->number];

			node->depth = above->depth + 1;
			vector_push(search->arena, &above->children, vertex->block);
		}
	}
	return tree;
}

DominatorTree dominator_tree(Arena *arena, const Function *fn)
{
	Search search = start_search(arena, fn, false);

	if (fn->first_block)
		search_from(&search, fn->first_block);
	return build_tree(&search, fn);
}

static Search search_from_exits(Arena *arena, const Function *fn)
{
	Search search = start_search(arena, fn, true);

	for_each_block (block, fn)
		if (!block->successors.count)
			search_from(&search, block);
	return search;
}

/* ---- An endless loop has no exit to search back from, so one of its blocks stands in ---- */

/* So many searches start afresh.  Later ones pass over what those saw, to keep the cost linear. */
enum { FRESH_SEARCHES = 64 };

typedef struct {
	Arena *arena;
	uint32_t *seen_in; /* by block number: the last search that saw it */
	uint32_t search;
	BlockList pending;
} Scout;

static int by_number(const void *a, const void *b)
{
	return (int)(*(Block *const *)a)->number - (int)(*(Block *const *)b)->number;
}

/* As in llc, the last block that a search finds when it takes the latest successor first. */
static Block *furthest_from(Scout *scout, Block *start)
{
	BlockList *pending = &scout->pending;
	Block *furthest = start;

	scout->search = MIN(scout->search + 1, FRESH_SEARCHES);
	vector_push(scout->arena, pending, start);
	while (pending->count) {
		Block *block = vector_pop(pending);
		const uint32_t first = pending->count;

		if (scout->seen_in[block->number] == scout->search)
			continue;
		scout->seen_in[block->number] = scout->search;
		furthest = block;
		for_each (edge, &block->successors)
			vector_push(scout->arena, pending, edge->block);
		qsort(pending->items + first, pending->count - first, sizeof(Block *), by_number);
	}
	return furthest;
}

/* A stand-in may lead to a later one of the list, but never to an earlier. */
static BlockList find_stand_in_exits(Search *search, const Function *fn)
{
	Scout scout = { .arena = search->arena,
			.seen_in = ARENA_ARRAY(search->arena, uint32_t, fn->block_count) };
	BlockList exits = {};

	for_each_block (block, fn) {
		if (search->numbers[block->number])
			continue;
		vector_push(search->arena, &exits, furthest_from(&scout, block));
		search_from(search, vector_last(&exits));
	}
	return exits;
}

DominatorTree post_dominator_tree(Arena *arena, const Function *fn)
{
	Search search = search_from_exits(arena, fn);
	BlockList stand_ins = find_stand_in_exits(&search, fn);

	if (stand_ins.count > 1) {
		search = search_from_exits(arena, fn);
		while (stand_ins.count)
			search_from(&search, vector_pop(&stand_ins));
	}
	return build_tree(&search, fn);
}

Block *nearest_common_dominator(const DominatorTree *tree, Block *a, Block *b)
{
	if (!block_is_reachable(tree, b))
		return nullptr;
	while (a && !block_dominates(tree, a, b)) {
		const DominatorNode *node = dominator_node(tree, a);

		a = node->parent && !block_dominates(tree, node->shortcut, b) ? node->shortcut
									      : node->parent;
	}
	return a;
}
