/*
 * machine-cse: erase an instruction when one that dominates it has computed the same results.
 *
 * Copies and the order of commutable sources can hide a repeat, so two rules undo them first.
 * Relies on SSA: equal virtual registers hold equal values.
 */
#include "passes/shared/reuse.h"

#include "passes/common_expressions/expressions.h"
#include "passes/shared/commute.h"

typedef struct {
	Expressions *all;
	ExpressionTable table;
	uint32_t position; /* of the instruction being visited */
} Reuse;

/* ---- Exposing repeats ---- */

/* %b = COPY %a; OP %b   =>   OP %a */
RULE("machine-cse", bypass_copy, "read the source of a copy in place of its result");
static Verdict bypass_copy(Pass *pass, const Operand *use, Instr *copy)
{
	Function *fn = pass->fn;
	const Operand *source = &copy->operands[1];
	const Reg copied = use->reg, original = source->reg;

	if (source->subreg)
		return DECLINE(pass, "%s is only a part of %s", describe_reg(pass, copied),
			       describe_reg(pass, original));
	if (!reg_can_stand_for(fn, original, copied))
		return decline_unlike_regs(pass, original, copied);

	reg_narrow_like(fn, original, copied);
	operand_set_reg(use, original);
	if (!reg_definition(fn, original))
		operand_set_flags(use, FLAG_UNDEF, true);
	reg_clear_kills(fn, original);
	if (!reg_first_real_use(fn, copied)) {
		instr_erase(copy);
		reg_replace(fn, copied, original);
	}
	return APPLIED_AS(pass, "%s for %s", describe_reg(pass, original),
			  describe_reg(pass, copied));
}

static bool bypass_copies(Pass *pass, const Instr *instr)
{
	bool changed = false;

	for_each_operand (use, instr) {
		Instr *copy = is_use(use) ? reg_definition(pass->fn, use->reg) : nullptr;

		if (copy && instr_is_copy(copy) && is_virtual(&copy->operands[1]))
			changed |= TRY_WITH(pass, bypass_copy, instr, pass, use, copy);
	}
	return changed;
}

static Sighting *find_earlier(Reuse *reuse, const Instr *instr)
{
	return table_find(&reuse->table, instr, &reuse->all->dominators);
}

RULE("machine-cse", swap_sources, "swap two sources if that makes an instruction a repeat");
static Verdict swap_sources(Reuse *reuse, Instr *instr, Sighting **earlier)
{
	Pass *pass = reuse->all->pass;

	if (!instr_commute(instr))
		return DECLINE(pass, "its encoding does not let the sources change places");
	*earlier = find_earlier(reuse, instr);
	if (*earlier)
		return APPLIED;
	if (!instr_commute(instr))
		return APPLIED_AS(pass, "it is no repeat, but the sources cannot go back");
	return DECLINE(pass, "it is no repeat either way round");
}

/* ---- Erasing repeats ---- */

static Verdict check_virtual_result(Expressions *all, const Operand *kept, const Operand *result)
{
	if (check_worth_keeping(all, kept, result) != APPLIED)
		return DECLINED;
	return reg_can_stand_for(all->fn, kept->reg, result->reg)
		       ? APPLIED
		       : decline_unlike_regs(all->pass, kept->reg, result->reg);
}

/* Each operand has its own say.  Virtual sources are equal, and that is enough. */
static Verdict check_operand(Expressions *all, const Instr *earlier, const Operand *operand)
{
	if (is_physical(operand))
		return check_physical_operand(all, earlier, operand);
	if (is_virtual(operand) && is_def(operand))
		return check_virtual_result(all, &earlier->operands[operand_index(operand)],
					    operand);
	return APPLIED;
}

static void hand_over_result(Expressions *all, const Operand *kept, Reg dropped)
{
	if (bitset_has(all->feeds_phi, reg_number(dropped)))
		bitset_add(all->feeds_phi, reg_number(kept->reg));
	operand_set_flags(kept, FLAG_DEAD, false);
	reg_take_over(all->fn, kept->reg, dropped);
}

RULE("machine-cse", reuse_result, "erase an instruction that repeats a dominating one");
static Verdict reuse_result(Reuse *reuse, Instr *repeat, Sighting *earlier)
{
	Expressions *all = reuse->all;

	if (check_as_defined(all->pass, earlier->instr, repeat) != APPLIED)
		return DECLINED;
	/* Backwards, to report a register that has changed ahead of any matter of cost. */
	for (unsigned i = repeat->operand_count; i--;)
		if (check_operand(all, earlier->instr, &repeat->operands[i]) != APPLIED)
			return DECLINED;
	if (check_lanes(all, earlier, repeat) != APPLIED)
		return DECLINED;

	for_each_operand (result, repeat) {
		if (is_def(result) && is_virtual(result))
			hand_over_result(all, &earlier->instr->operands[operand_index(result)],
					 result->reg);
		else if (is_def(result) && is_physical(result) && !is_dead(result))
			prolong_physical_result(all, earlier, result);
	}
	instr_erase(repeat);
	return APPLIED;
}

static void visit_expression(Reuse *reuse, Instr *instr)
{
	Pass *pass = reuse->all->pass;
	Sighting *earlier = find_earlier(reuse, instr);

	if (!earlier && bypass_copies(pass, instr))
		earlier = find_earlier(reuse, instr);
	if (!earlier && instr_is(instr, TRAIT_commutable))
		TRY_WITH(pass, swap_sources, instr, reuse, instr, &earlier);
	if (!earlier || !TRY_WITH(pass, reuse_result, instr, reuse, instr, earlier))
		table_add(&reuse->table, instr)->position = reuse->position;
}

static void visit_block(Reuse *reuse, Block *block)
{
	lanes_enter_block(reuse->all, block);
	for_each_instr_safe (instr, block) {
		reuse->position++;
		if (instr_is_expression(instr))
			visit_expression(reuse, instr);
		if (!instr->block)
			continue;
		follow_lanes(reuse->all, instr, reuse->position);
		follow_kills(reuse->all, instr, reuse->position);
	}
}

/* A preorder of the dominator tree that takes the last child first. */
static BlockList visiting_order(Arena *arena, const Function *fn, const DominatorTree *tree)
{
	BlockList order = {}, pending = {};

	vector_push(arena, &pending, fn->first_block);
	while (pending.count) {
		Block *block = vector_pop(&pending);

		vector_push(arena, &order, block);
		for_each (child, &dominator_node(tree, block)->children)
			vector_push(arena, &pending, *child);
	}
	return order;
}

/* With room for one new register for each instruction that might be hoisted. */
static uint64_t *find_phi_inputs(Arena *arena, const Function *fn)
{
	uint64_t *inputs = bitset_new(arena, fn->regs.count + fn->instr_count);

	for_each_block (block, fn)
		for_each_phi (phi, block)
			for_each_operand (operand, phi)
				if (is_use(operand) && is_virtual(operand))
					bitset_add(inputs, reg_number(operand->reg));
	return inputs;
}

void eliminate_common_expressions(Pass *pass, Function *fn)
{
	if (!fn->first_block)
		return;

	Expressions all = { .pass = pass,
			    .fn = fn,
			    .dominators = dominator_tree(pass->scratch, fn),
			    .physical = { .fn = fn },
			    .feeds_phi = find_phi_inputs(pass->scratch, fn) };
	Reuse reuse = { .all = &all, .table = expression_table(pass->scratch, fn) };

	all.order = visiting_order(pass->scratch, fn, &all.dominators);
	if (all.order.count > 2)
		hoist_partial_repeats(&all);
	all.lanes = start_lanes(pass->scratch, fn);
	for_each (block, &all.order)
		visit_block(&reuse, *block);
}
