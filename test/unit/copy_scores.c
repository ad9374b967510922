/*
 * The scoring of copies takes short cuts.  On random graphs it must agree with the rule as stated.
 */
#include "passes/sgpr_copies/score/score.h"
#include "test/unit/unit.h"

enum { VERTEX_LIMIT = 64, GRAPH_COUNT = 4000 };

/* Sets of vertices, and of entries, are masks. */
typedef struct {
	const FlowGraph *graph;
	const Entries *entries;
	Numbers listed[VERTEX_LIMIT]; /* by entry: its scalar readers, in llc's order */
	uint64_t chain[VERTEX_LIMIT], siblings[VERTEX_LIMIT], feeders[VERTEX_LIMIT];
	uint32_t exits[VERTEX_LIMIT];
	uint64_t leaving, moved;
} Model;

static uint64_t bit(uint32_t index)
{
	return UINT64_C(1) << index;
}

static void follow(Arena *arena, Model *model, uint32_t entry)
{
	Numbers stack = {};
	uint64_t seen = 0;

	vector_push(arena, &stack, model->entries->items[entry].vertex);
	while (stack.count) {
		const uint32_t at = vector_pop(&stack);

		if (seen & bit(at))
			continue;
		seen |= bit(at);
		model->feeders[at] |= bit(entry);
		model->exits[entry] += model->graph->items[at].role == ROLE_EXIT;
		for_each (reader, &model->graph->items[at].neighbours[DOWNSTREAM]) {
			vector_push(arena, &stack, *reader);
			if (model->graph->items[*reader].role != ROLE_SCALAR)
				continue;
			model->chain[entry] |= bit(*reader);
			vector_push(arena, &model->listed[entry], *reader);
		}
	}
}

static bool should_move(Model *model, uint32_t index)
{
	const Entry *entry = &model->entries->items[index];
	uint64_t busiest = 0, sources = 0;

	if (!model->chain[index])
		return true;
	for_each (vertex, &model->listed[index])
		if (model->chain[index] & bit(*vertex) &&
		    __builtin_popcountll(model->feeders[*vertex]) > __builtin_popcountll(busiest))
			busiest = model->feeders[*vertex];
	model->siblings[index] = busiest & ~bit(index);
	for (uint32_t i = 0; i < model->entries->count; i++)
		if (model->siblings[index] & ~model->moved & bit(i))
			sources |= bit((uint32_t)model->entries->items[i].source);
	if (__builtin_popcountll(model->chain[index]) - __builtin_popcountll(sources) >=
	    (int)(entry->lane_reads + model->exits[index] + REQUIRED_MARGIN))
		return false;
	model->leaving |= bit(index);
	return true;
}

static Numbers expected_order(Arena *arena, const FlowGraph *graph, const Entries *entries)
{
	Model model = { .graph = graph, .entries = entries };
	Numbers line = {}, order = {};

	for (uint32_t i = 0; i < entries->count; i++)
		follow(arena, &model, i);
	for (uint32_t i = 0; i < entries->count; i++)
		if (should_move(&model, i))
			vector_push(arena, &line, i);
	while (line.count) {
		const uint32_t mover = vector_pop(&line);

		if (model.moved & bit(mover))
			continue;
		for (uint32_t i = 0; i < entries->count; i++) {
			if (!(model.siblings[mover] & ~model.moved & ~model.leaving & bit(i)))
				continue;
			model.chain[i] &= ~model.chain[mover];
			if (should_move(&model, i))
				vector_push(arena, &line, i);
		}
		model.moved |= bit(mover);
		vector_push(arena, &order, mover);
	}
	return order;
}

static Role random_role(uint64_t *seed)
{
	static const Role roles[] = { ROLE_NONE, ROLE_EXIT, ROLE_ENTRY, ROLE_ENTRY, ROLE_ENTRY };
	const uint64_t pick = random_below(seed, 4 * COUNT_OF(roles));

	return pick < COUNT_OF(roles) ? roles[pick] : ROLE_SCALAR;
}

/* Values flow mostly to the next few vertices, and now and then back, as round a loop. */
static FlowGraph random_graph(Arena *arena, uint64_t *seed)
{
	const uint64_t count = 4 + random_below(seed, VERTEX_LIMIT - 4),
		       reach = 1 + random_below(seed, 8);
	FlowGraph graph = {};

	while (graph.count < count)
		vector_push(arena, &graph, (Vertex){ .role = random_role(seed) });
	for (uint32_t writer = 0; writer < count; writer++)
		for (uint64_t left = 1 + random_below(seed, 2);
		     left && graph.items[writer].role != ROLE_EXIT; left--) {
			const uint64_t reader = random_below(seed, 40)
							? writer + 1 + random_below(seed, reach)
							: random_below(seed, count);

			if (reader < count && graph.items[reader].role != ROLE_ENTRY)
				flow_connect(arena, &graph, writer, (uint32_t)reader);
		}
	return graph;
}

START_TEST(moves_the_same_copies_in_the_same_order)
{
	uint64_t seed = 1;
	unsigned mixed = 0;

	for (unsigned round = 0; round < GRAPH_COUNT; round++) {
		Arena arena = {};
		const FlowGraph graph = random_graph(&arena, &seed);
		const uint64_t source_count = 1 + random_below(&seed, 6);
		Entries entries = {};

		for (uint32_t i = 0; i < graph.count; i++)
			if (graph.items[i].role == ROLE_ENTRY)
				vector_push(
					&arena, &entries,
					(Entry){ .vertex = i,
						 .lane_reads = 1 + (uint32_t)random_below(&seed, 2),
						 .source = random_below(&seed, source_count) });

		const Numbers expected = expected_order(&arena, &graph, &entries);
		const Numbers found = score_entries(&arena, &graph, &entries);

		ck_assert_msg(found.count == expected.count &&
				      (!found.count || memcmp(found.items, expected.items,
							      found.count * sizeof(uint32_t)) == 0),
			      "graph %u", round);
		mixed += found.count > 1 && found.count < entries.count;
		arena_release(&arena);
	}
	ck_assert_uint_gt(mixed, GRAPH_COUNT / 10);
}
END_TEST

UNIT_TESTS(moves_the_same_copies_in_the_same_order)
