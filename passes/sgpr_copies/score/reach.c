#include "passes/sgpr_copies/score/reach.h"

#include "mir/support/bitset.h"

typedef struct {
	uint32_t vertex, next_edge;
} Visit;

/* Starting from the far ends keeps what each of them reaches together. */
static Numbers postorder(Arena *arena, const FlowGraph *graph, Direction direction)
{
	uint64_t *seen = bitset_new(arena, graph->count);
	VECTOR(Visit) path = {};
	Numbers order = {};

	for (uint32_t turn = 0; turn < 2 * graph->count; turn++) {
		const uint32_t root = turn % graph->count;

		if (bitset_has(seen, root) ||
		    (turn == root && graph->items[root].neighbours[!direction].count))
			continue;
		bitset_add(seen, root);
		vector_push(arena, &path, (Visit){ root, 0 });
		while (path.count) {
			Visit *visit = &vector_last(&path);
			const Numbers *edges = &graph->items[visit->vertex].neighbours[direction];

			if (visit->next_edge == edges->count) {
				vector_push(arena, &order, vector_pop(&path).vertex);
				continue;
			}

			const uint32_t next = edges->items[visit->next_edge++];

			if (!bitset_has(seen, next)) {
				bitset_add(seen, next);
				vector_push(arena, &path, (Visit){ next, 0 });
			}
		}
	}
	return order;
}

typedef struct {
	Arena *arena;
	const FlowGraph *graph;
	Direction direction;
	Role role;
	Reach reach;
	uint64_t *finished;
	uint32_t *visited_from; /* by vertex: the latest search's start, plus one */
	Numbers pending;
	Spans heap;
} Search;

/* In postorder, only a cycle leads the search further than the vertex's own neighbours. */
static Spans reached_from(Search *search, uint32_t start)
{
	Arena *arena = search->arena;

	search->heap.count = 0;
	vector_push(arena, &search->pending, start);
	while (search->pending.count) {
		const uint32_t at = vector_pop(&search->pending), rank = search->reach.ranks[at];
		const Vertex *vertex = &search->graph->items[at];

		if (search->visited_from[at] == start + 1)
			continue;
		search->visited_from[at] = start + 1;
		if (bitset_has(search->finished, at)) {
			spans_heap_up(arena, &search->heap, search->reach.sets[at]);
			continue;
		}
		if (vertex->role == search->role)
			vector_push(arena, &search->heap, (Span){ rank, rank + 1 });
		for_each (next, &vertex->neighbours[search->direction])
			vector_push(arena, &search->pending, *next);
	}
	return spans_gather(arena, &search->heap);
}

Reach flow_reach(Arena *arena, const FlowGraph *graph, Direction direction, Role role)
{
	const Numbers order = postorder(arena, graph, direction);
	Search search = { .arena = arena,
			  .graph = graph,
			  .direction = direction,
			  .role = role,
			  .reach.sets = ARENA_ARRAY(arena, Spans, graph->count),
			  .reach.ranks = ARENA_ARRAY(arena, uint32_t, graph->count),
			  .finished = bitset_new(arena, graph->count),
			  .visited_from = ARENA_ARRAY(arena, uint32_t, graph->count) };

	for_each (vertex, &order) {
		search.reach.ranks[*vertex] = search.reach.members.count;
		if (graph->items[*vertex].role == role)
			vector_push(arena, &search.reach.members, *vertex);
	}
	for_each (vertex, &order) {
		search.reach.sets[*vertex] = reached_from(&search, *vertex);
		bitset_add(search.finished, *vertex);
	}
	return search.reach;
}

uint32_t *flow_components(Arena *arena, const FlowGraph *graph)
{
	uint32_t *components = ARENA_ARRAY(arena, uint32_t, graph->count);
	uint64_t *seen = bitset_new(arena, graph->count);
	Numbers pending = {};

	for (uint32_t root = 0; root < graph->count; root++) {
		vector_push(arena, &pending, root);
		while (pending.count) {
			const uint32_t at = vector_pop(&pending);

			if (bitset_has(seen, at))
				continue;
			bitset_add(seen, at);
			components[at] = root;
			for (Direction direction = DOWNSTREAM; direction <= UPSTREAM; direction++)
				for_each (next, &graph->items[at].neighbours[direction])
					vector_push(arena, &pending, *next);
		}
	}
	return components;
}
