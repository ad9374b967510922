#include "mir/analysis/graph.h"

#include "mir/analysis/order.h"

static bool leaves(const Graph *graph, const Loop *loop, const Block *block)
{
	for_each (edge, &block->successors)
		if (!loop_contains(&graph->forest, loop, edge->block))
			return true;
	return false;
}

/* The lanes that a structured branch turns off come back, unless the branch leaves the loop. */
static void note_exec_write(Graph *graph, const Instr *instr)
{
	if (instr->opcode == OP_SI_END_CF)
		return;
	for (const Loop *loop = block_loop(&graph->forest, instr->block); loop;
	     loop = loop->parent) {
		if (instr_is(instr, TRAIT_structured_branch) && !leaves(graph, loop, instr->block))
			return;
		graph->loses_lanes[loop->number] = true;
	}
}

static bool is_irreducible(Arena *arena, const Function *fn, const DominatorTree *dominators)
{
	const BlockList postorder = block_orders(arena, fn).postorder;
	bool *finished = ARENA_ARRAY(arena, bool, fn->block_count);

	for_each (block, &postorder) {
		for_each (edge, &(*block)->successors)
			if (!finished[edge->block->number] &&
			    !block_dominates(dominators, edge->block, *block))
				return true;
		finished[(*block)->number] = true;
	}
	return false;
}

const Graph *analysed_graph(Graph *graph)
{
	Arena *arena = graph->arena;
	bool writes_exec = false;

	if (graph->is_analysed)
		return graph;
	graph->is_analysed = true;
	graph->dominators = dominator_tree(arena, graph->fn);
	graph->forest = find_loops(arena, graph->fn, &graph->dominators);
	graph->loses_lanes = ARENA_ARRAY(arena, bool, graph->forest.loops.count);
	for_each_block (block, graph->fn)
		for_each_instr (instr, block)
			if (instr_find_def(instr, REG_EXEC)) {
				writes_exec = true;
				note_exec_write(graph, instr);
			}
	graph->has_unknown_cycles =
		writes_exec && is_irreducible(arena, graph->fn, &graph->dominators);
	return graph;
}

bool lanes_see_different_rounds(Graph *graph, Reg scalar, const Block *inside, const Block *outside)
{
	const Instr *definition = reg_definition(graph->fn, scalar);

	if (inside == outside || !definition || !definition->block->predecessors.count ||
	    !reg_is_sgpr(graph->fn, scalar))
		return false;
	analysed_graph(graph);
	for (const Loop *loop = block_loop(&graph->forest, inside);
	     loop && !loop_contains(&graph->forest, loop, outside); loop = loop->parent)
		if (graph->loses_lanes[loop->number] &&
		    loop_contains(&graph->forest, loop, definition->block))
			return true;
	return graph->has_unknown_cycles;
}
