/*
 * Two blocks may compute the same value though neither dominates the other.  If one path can run
 * both, a third computation above them lets the reuse rule remove the two.
 */
#include "mir/analysis/frequency.h"
#include "passes/common_expressions/expressions.h"
#include "passes/shared/block_set.h"

/* A block that leads to this many others is taken to lead anywhere. */
enum { REACH_LIMIT = 32 };

typedef struct {
	Expressions *all;
	const uint64_t *frequencies; /* nullptr until needed */
	BlockSet visited;
	BlockList pending;
} Hoisting;

static bool may_be_hoisted(const Instr *instr)
{
	if (!instr->operand_count || !is_def(instr->operands) ||
	    instr_is(instr, TRAIT_cheap_as_move) || instr_is(instr, TRAIT_not_duplicable) ||
	    instr_may_load(instr) || !instr_is_expression(instr))
		return false;
	for_each_operand (operand, instr)
		if (is_def(operand) && (operand != instr->operands || !is_virtual(operand)))
			return false;
	return true;
}

static Str ir_block(const Block *block)
{
	return block->ir_name.size ? block->ir_name : block->ir_number;
}

typedef struct {
	Str names[REACH_LIMIT];
	unsigned count;
} IrBlockSet;

static void include_ir_block(IrBlockSet *set, Str name)
{
	for (unsigned i = 0; i < set->count; i++)
		if (str_equal(set->names[i], name))
			return;
	if (name.size)
		set->names[set->count++] = name;
}

/* In terms of the IR's blocks, of which instruction selection may have split some. */
static bool may_lead_to(Hoisting *hoisting, Block *from, const Block *to)
{
	Arena *arena = hoisting->all->pass->scratch;
	IrBlockSet reached = { .count = 0 };

	hoisting->visited.members.count = 0;
	hoisting->pending.count = 0;
	vector_push(arena, &hoisting->pending, from);
	while (hoisting->pending.count) {
		Block *block = vector_pop(&hoisting->pending);

		if (!block_set_add(arena, &hoisting->visited, block))
			continue;
		include_ir_block(&reached, ir_block(block));
		if (reached.count == REACH_LIMIT || str_equal(ir_block(block), ir_block(to)))
			return true;
		for_each (edge, &block->successors)
			vector_push(arena, &hoisting->pending, edge->block);
	}
	return false;
}

static bool runs_more_than_both(Hoisting *hoisting, const Block *above, const Block *a,
				const Block *b)
{
	Expressions *all = hoisting->all;

	if (ir_attribute(&all->fn->ir, STR("minsize")))
		return false;
	if (!hoisting->frequencies)
		hoisting->frequencies =
			block_frequencies(all->pass->scratch, all->fn, &all->dominators);
	return hoisting->frequencies[above->number] >
	       hoisting->frequencies[a->number] + hoisting->frequencies[b->number];
}

static bool has_unusual_exit(const Block *block)
{
	for_each (edge, &block->successors)
		if (edge->block->flags & (BLOCK_LANDING_PAD | BLOCK_ASM_BRANCH_TARGET))
			return true;
	return block->last && instr_is(block->last, TRAIT_return);
}

/* Whether `instr` could run just ahead of the terminators of `above`; APPLIED if so. */
static Verdict check_can_run_in(Expressions *all, const Block *above, const Instr *instr)
{
	const Instr *terminator = block_first_terminator(above);

	if (!terminator || has_unusual_exit(above))
		return DECLINE(all->pass, "bb.%u does not end in an ordinary branch",
			       above->number);
	if (instr_is_convergent(instr))
		return DECLINE(all->pass, "its result depends on which lanes run it together");
	for_each_operand (operand, instr)
		for (const Instr *late = terminator; late && is_virtual(operand); late = late->next)
			if (instr_find_def(late, operand->reg))
				return DECLINE(all->pass, "a terminator of bb.%u defines %s",
					       above->number,
					       describe_reg(all->pass, operand->reg));
	return check_physical_sources(all->pass, terminator, instr);
}

RULE("machine-cse", hoist_partial_repeat,
     "compute above two blocks what one path would compute in both");
static Verdict hoist_partial_repeat(Hoisting *hoisting, const Instr *instr, Sighting *other)
{
	Expressions *all = hoisting->all;
	Pass *pass = all->pass;
	Block *above = nearest_common_dominator(&all->dominators, instr->block, other->block);

	if (!ir_block(instr->block).size || !ir_block(other->block).size)
		return DECLINE(pass, "bb.%u and bb.%u do not both name their IR blocks",
			       instr->block->number, other->block->number);
	if (!may_lead_to(hoisting, other->block, instr->block) &&
	    !may_lead_to(hoisting, instr->block, other->block))
		return DECLINE(pass, "no path runs both this block and bb.%u",
			       other->block->number);
	if (check_can_run_in(all, above, instr) != APPLIED ||
	    check_worth_hoisting(pass, above, instr->operands) != APPLIED)
		return DECLINED;
	if (runs_more_than_both(hoisting, above, instr->block, other->block))
		return DECLINE(pass, "bb.%u runs more often than this block and bb.%u together",
			       above->number, other->block->number);

	const Cursor cursor = cursor_at(above, block_first_terminator(above), instr);
	const Instr *hoisted = build_clone(cursor_without_debug_location(cursor), instr);

	operand_set_reg(hoisted->operands, reg_clone(all->fn, instr->operands[0].reg));
	for_each_operand (operand, hoisted)
		operand_set_flags(operand, FLAG_KILL, false);
	other->block = above;
	return APPLIED_AS(pass, "to bb.%u", above->number);
}

void hoist_partial_repeats(Expressions *all)
{
	Pass *pass = all->pass;
	ExpressionTable table = expression_table(pass->scratch, all->fn);
	Hoisting hoisting = { .all = all, .visited = block_set(pass->scratch, all->fn) };

	for_each (block, &all->order) {
		for_each_instr (instr, *block) {
			if (!may_be_hoisted(instr))
				continue;

			Sighting *other = table_find(&table, instr, nullptr);

			if (!other)
				table_add(&table, instr);
			else if (!block_dominates(&all->dominators, other->block, *block))
				TRY_WITH(pass, hoist_partial_repeat, instr, &hoisting, instr,
					 other);
		}
	}
}
