/* What the control-flow graph has to say about reading a register further from its definition. */
#include "mir/analysis/loops.h"
#include "mir/analysis/order.h"
#include "passes/fold_operands/fold.h"

struct Graph {
	DominatorTree dominators;
	LoopForest forest;
	bool *loses_lanes; /* by loop number */
	/* A cycle with two entries is no loop of the forest, so nothing is known of its lanes. */
	bool has_unknown_cycles;
};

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

static const Graph *graph_of(Folder *folder)
{
	if (folder->graph)
		return folder->graph;

	Arena *arena = folder->pass->scratch;
	Graph *graph = folder->graph = ARENA_NEW(arena, Graph);
	bool writes_exec = false;

	graph->dominators = dominator_tree(arena, folder->fn);
	graph->forest = find_loops(arena, folder->fn, &graph->dominators);
	graph->loses_lanes = ARENA_ARRAY(arena, bool, graph->forest.loops.count);
	for_each_block (block, folder->fn)
		for_each_instr (instr, block)
			if (instr_find_def(instr, REG_EXEC)) {
				writes_exec = true;
				note_exec_write(graph, instr);
			}
	graph->has_unknown_cycles =
		writes_exec && is_irreducible(arena, folder->fn, &graph->dominators);
	return graph;
}

bool lanes_see_different_rounds(Folder *folder, Reg scalar, const Block *inside,
				const Block *outside)
{
	const Instr *definition = reg_definition(folder->fn, scalar);

	if (inside == outside || !definition || !definition->block->predecessors.count ||
	    !reg_is_sgpr(folder->fn, scalar))
		return false;

	const Graph *graph = graph_of(folder);

	for (const Loop *loop = block_loop(&graph->forest, inside);
	     loop && !loop_contains(&graph->forest, loop, outside); loop = loop->parent)
		if (graph->loses_lanes[loop->number] &&
		    loop_contains(&graph->forest, loop, definition->block))
			return true;
	return graph->has_unknown_cycles;
}

Verdict check_loop_exit(Folder *folder, const Offer *offer)
{
	const Operand *source = &offer->value.operand;
	const Instr *move = offer->value.move;
	const Reg copy = move->operands[0].reg;

	if (!is_reg(source) || reg_is_sgpr(folder->fn, copy) ||
	    !lanes_see_different_rounds(folder, source->reg, move->block,
					offer->place.instr->block))
		return APPLIED;
	return DECLINE(
		folder->pass,
		"%s keeps the value with which each lane left the loop, and %s only the last",
		describe_reg(folder->pass, copy), describe_reg(folder->pass, source->reg));
}

bool repeats_without(Folder *folder, const Block *inner, const Block *outer)
{
	if (inner == outer)
		return false;

	const LoopForest *forest = &graph_of(folder)->forest;
	const Loop *loop = block_loop(forest, inner);

	return loop && !loop_contains(forest, loop, outer);
}

/* Searches both ways at once, so that the cost is the distance between the two. */
static bool precedes(const Instr *first, const Instr *second)
{
	const Instr *forward = first, *backward = first;

	while (forward && forward != second && backward != second) {
		forward = forward->next;
		backward = backward ? backward->previous : NULL;
	}
	return forward == second && first != second;
}

static bool may_come_before(Folder *folder, const Instr *killer, const Block *block,
			    const Instr *user)
{
	if (killer->block == block)
		return !user || precedes(killer, user);
	return !block_dominates(&graph_of(folder)->dominators, block, killer->block);
}

void keep_alive_until(Folder *folder, Reg reg, const Block *block, const Instr *user)
{
	if (!reg_is_virtual(reg) || !reg_info(folder->fn, reg)->may_have_kills)
		return;
	reg_info(folder->fn, reg)->may_have_kills = false;
	for_each_use (use, folder->fn, reg)
		if (is_kill(use))
			operand_set_flags(use, FLAG_KILL,
					  !may_come_before(folder, use->parent, block, user));
}
