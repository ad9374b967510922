/*
 * machine-cse: erase an instruction when one that dominates it has computed the same results.
 *
 * Copies and the order of commutable sources can hide a repeat, so two rules undo them first.
 * Relies on SSA: equal virtual registers hold equal values.
 */
#include "passes/shared/reuse.h"

#include "passes/common_expressions/expressions.h"
#include "passes/shared/commute.h"

/* An instruction passed so far that kills a physical register. */
typedef struct {
	const Instr *instr;
	uint32_t position;
} Killer;

typedef struct {
	Expressions *all;
	ExpressionTable table;
	uint32_t position; /* of the instruction being visited */
	VECTOR(Killer) killers;
	RegList never_killed; /* physical registers that have lost their kill flags everywhere */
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

/* ---- Keeping the earlier instruction's physical results alive ---- */

static void drop_kills(const Instr *instr, Reg physical)
{
	for_each_operand (operand, instr)
		if (is_kill(operand) && regs_overlap(operand->reg, physical))
			operand_set_flags(operand, FLAG_KILL, false);
}

static bool kills_physical_register(const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_kill(operand) && is_physical(operand))
			return true;
	return false;
}

static void drop_kills_since(Reuse *reuse, uint32_t position, Reg physical)
{
	Killer *killers = reuse->killers.items;
	uint32_t kept = reuse->killers.count;

	while (kept && killers[kept - 1].position >= position)
		kept--;
	for (uint32_t i = kept; i < reuse->killers.count; i++) {
		drop_kills(killers[i].instr, physical);
		if (kills_physical_register(killers[i].instr))
			killers[kept++] = killers[i];
	}
	reuse->killers.count = kept;
}

static void drop_kills_everywhere(Reuse *reuse, Reg physical)
{
	for_each (done, &reuse->never_killed)
		if (*done == physical)
			return;
	vector_push(reuse->all->pass->scratch, &reuse->never_killed, physical);
	for_each_block (block, reuse->all->fn)
		for_each_instr (instr, block)
			drop_kills(instr, physical);
}

static void prolong_physical_result(Reuse *reuse, const Sighting *earlier, const Operand *result)
{
	Block *block = result->parent->block;
	const bool is_needed = physical_result_is_needed(result);

	if (!is_needed && !is_implicit(result))
		return;
	operand_set_flags(&earlier->instr->operands[operand_index(result)], FLAG_DEAD, false);
	if (earlier->block == block) {
		drop_kills_since(reuse, earlier->position, result->reg);
		return;
	}
	drop_kills_everywhere(reuse, result->reg);
	if (!is_needed)
		return;
	for_each (live_in, &block->live_ins)
		if (live_in->reg == result->reg)
			return;
	vector_push(&block->function->arena, &block->live_ins,
		    (BlockLiveIn){ result->reg, block->loc, ALL_LANES });
}

/* ---- Erasing repeats ---- */

static Verdict check_virtual_results(Expressions *all, const Instr *earlier, const Instr *repeat)
{
	for_each_operand (result, repeat) {
		if (!is_def(result) || !is_virtual(result))
			continue;

		const Reg kept = earlier->operands[operand_index(result)].reg;

		if (check_worth_keeping(all, kept, earlier->block, result) != APPLIED)
			return DECLINED;
		if (!reg_can_stand_for(all->fn, kept, result->reg))
			return decline_unlike_regs(all->pass, kept, result->reg);
	}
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

	if (check_as_defined(all->pass, earlier->instr, repeat) != APPLIED ||
	    check_physical_registers(all, earlier->instr, repeat) != APPLIED)
		return DECLINED;
	if (earlier->block != repeat->block && instr_is_convergent(repeat))
		return DECLINE(all->pass, "other lanes may have been active in bb.%u",
			       earlier->block->number);
	if (check_virtual_results(all, earlier->instr, repeat) != APPLIED ||
	    check_lanes(all, earlier, repeat) != APPLIED)
		return DECLINED;

	for_each_operand (result, repeat) {
		if (is_def(result) && is_virtual(result))
			hand_over_result(all, &earlier->instr->operands[operand_index(result)],
					 result->reg);
		else if (is_def(result) && is_physical(result) && !is_dead(result))
			prolong_physical_result(reuse, earlier, result);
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
		if (kills_physical_register(instr))
			vector_push(reuse->all->pass->scratch, &reuse->killers,
				    (Killer){ instr, reuse->position });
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
