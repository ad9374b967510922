/*
 * Selection sets $m0 afresh before each instruction that reads it, mostly to the same constant.
 *
 * Within a zone (see zones.c), a load that another dominates is erased, and two unrelated ones
 * become one in their common dominator.
 */
#include <stdlib.h>

#include "mir/analysis/opening.h"
#include "passes/sgpr_copies/m0/loads.h"

PASS_SETTING(merges_m0, "amdgpu-enable-merge-m0", 1, "merge and hoist loads of constants into $m0");

static const Operand *loaded_constant(const Instr *instr)
{
	const Operand *constant = nullptr;

	for_each_operand (operand, instr) {
		if (is_imm(operand) && !constant)
			constant = operand;
		else if (!is_def(operand) || operand->reg != REG_M0)
			return nullptr;
	}
	return constant;
}

/* ---- Merging ---- */

static bool load_dominates(const Merge *merge, const Load *above, const Load *below)
{
	return above->instr->block == below->instr->block
		       ? above->order < below->order
		       : block_dominates(&merge->tree, above->instr->block, below->instr->block);
}

/* What a dominated load dominates is dominated too, so the search can leap. */
static void find_first_undominated(const Merge *merge, Load *load)
{
	while (load->first_undominated && load_dominates(merge, load, load->first_undominated))
		load->first_undominated = load->first_undominated->first_undominated;
}

RULE(FIX_PASS, erase_repeated_m0, "erase a load of the constant that $m0 holds already");
static Verdict erase_repeated_m0(Pass *pass, const Load *load)
{
	if (!load->is_redundant)
		return DECLINE(pass, "no earlier load of %d reaches it unchanged on every path",
			       (int32_t)load->value);
	instr_erase(load->instr);
	return APPLIED;
}

/* The instruction that ends a search for readers: a reader, or a writer that is to stay. */
static const Instr *first_to_touch_m0(const Merge *merge, const Block *block)
{
	for_each_instr (instr, block) {
		const Load *load = merge->load_of[instr->id];

		if (load ? !load->is_redundant || load->value == merge->turn->value
			 : instr_find_use(instr, REG_M0) || instr_modifies(instr, REG_M0))
			return instr;
	}
	return nullptr;
}

static const Instr *reader_of_earlier_value(Merge *merge, Block *start)
{
	begin_search(merge);
	if (merge->has_other_values)
		visit_later(merge, start);
	while (merge->pending.count) {
		const Block *block = vector_pop(&merge->pending);
		const Instr *instr = first_to_touch_m0(merge, block);

		if (instr && instr_find_use(instr, REG_M0))
			return instr;
		if (!instr)
			for_each (edge, &block->successors)
				visit_later(merge, edge->block);
	}
	return nullptr;
}

RULE(FIX_PASS, hoist_m0,
     "move a load of $m0 to the dominator that it shares with another of the same constant");
static Verdict hoist_m0(Merge *merge, Load *load, const Load *other)
{
	Block *from = load->instr->block;
	Block *to = nearest_common_dominator(&merge->tree, from, other->instr->block);
	const Instr *reader = reader_of_earlier_value(merge, to);

	if (reader)
		return DECLINE(merge->pass, "%s reads what $m0 holds at the start of bb.%u",
			       describe_opcode(merge->pass, reader->opcode), to->number);
	block_state(merge, from)->writers--;
	block_state(merge, from)->own_writers--;
	block_state(merge, to)->writers++;
	block_state(merge, to)->own_writers++;
	load->order = --merge->lowest_order;
	instr_move(load->instr, to, skip_opening(to->first));
	return APPLIED_AS(merge->pass, "to bb.%u", to->number);
}

/* Marks the loads that `load` makes redundant.  True if it is made redundant itself. */
static bool compare_with_later(Merge *merge, Load *load)
{
	Load **unswept = &load->leader->first_unswept;

	find_first_undominated(merge, load);

	Load *other = load->first_undominated;

	if (*unswept && *unswept <= load)
		*unswept = load->next;
	for (; *unswept && (!other || *unswept < other); *unswept = (*unswept)->next)
		(*unswept)->is_redundant = true;
	if (!other || (!load_dominates(merge, other, load) &&
		       !TRY_WITH(merge->pass, hoist_m0, other->instr, merge, other, load)))
		return false;
	load->is_redundant = true;
	return true;
}

static bool enters_with_m0(const Function *fn)
{
	for_each (live_in, &fn->first_block->live_ins)
		if (live_in->reg == REG_M0)
			return true;
	return false;
}

static void merge_loads(Merge *merge, Load *loads, uint32_t count)
{
	merge->turn = loads;
	merge->has_other_values = count < merge->writer_count || enters_with_m0(merge->pass->fn);
	for (uint32_t i = 0; i < count; i++)
		block_state(merge, loads[i].instr->block)->own_writers++;
	for (uint32_t i = 0; i < count; i++)
		join_zone(merge, &loads[i]);
	for (uint32_t i = count; i--;) {
		loads[i].first_undominated = loads[i].next;
		find_first_undominated(merge, &loads[i]);
	}
	/* llc passes over the load that follows one which has given way to a later one. */
	for (uint32_t i = 0; i < count; i++)
		i += compare_with_later(merge, &loads[i]);
}

static int compare_loads(const void *a, const void *b)
{
	const Load *left = a, *right = b;

	if (left->value != right->value)
		return left->value > right->value ? 1 : -1;
	return (left->order > right->order) - (left->order < right->order);
}

static void list_writers(Merge *merge)
{
	Pass *pass = merge->pass;

	merge->blocks = ARENA_ARRAY(pass->scratch, BlockState, pass->fn->block_count);
	for_each_block (block, pass->fn)
		for_each_instr (instr, block) {
			if (!instr_modifies(instr, REG_M0))
				continue;

			const Operand *constant =
				instr->flags & INSTR_BUNDLED ? nullptr : loaded_constant(instr);

			merge->blocks[block->number].writers++;
			merge->writer_count++;
			if (constant)
				vector_push(pass->scratch, &merge->loads,
					    (Load){ .instr = instr,
						    .value = (uint32_t)constant->imm,
						    .order = merge->writer_count });
		}
}

static void clear_m0_kills(const Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_use(operand) && operand->reg == REG_M0)
					operand_set_flags(operand, FLAG_KILL, false);
}

void merge_m0_constants(Pass *pass)
{
	Merge merge = { .pass = pass };
	bool erased = false;

	if (pass_setting(pass, &merges_m0))
		list_writers(&merge);
	if (!merge.loads.count)
		return;
	qsort(merge.loads.items, merge.loads.count, sizeof(Load), compare_loads);
	merge.tree = dominator_tree(pass->scratch, pass->fn);
	merge.visited = block_set(pass->scratch, pass->fn);
	merge.load_of = ARENA_ARRAY(pass->scratch, Load *, pass->fn->instr_count);
	for_each (load, &merge.loads)
		merge.load_of[load->instr->id] = load;
	for (uint32_t first = 0, end = 0; first < merge.loads.count; first = end) {
		while (end < merge.loads.count &&
		       merge.loads.items[end].value == merge.loads.items[first].value)
			end++;
		if (end - first > 1)
			merge_loads(&merge, &merge.loads.items[first], end - first);
	}
	for_each (load, &merge.loads)
		erased |= TRY_WITH(pass, erase_repeated_m0, load->instr, pass, load);
	if (erased)
		clear_m0_kills(pass->fn);
	for_each (load, &merge.loads)
		if (load->instr->block)
			lift_load(pass, load->instr);
}
