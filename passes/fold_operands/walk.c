/* The order in which si-fold-operands visits instructions, and what it tries on each. */
#include "mir/analysis/order.h"
#include "passes/fold_operands/fold.h"

FOLD_RULE(drop_repeated_m0, "erase a move that gives $m0 the value that it has");

static Verdict drop_repeated_m0(Pass *pass, Instr *move, const Instr *earlier)
{
	if (!operand_equal(&move->operands[1], &earlier->operands[1]))
		return DECLINE(pass, "$m0 holds %s", describe_operand(pass, &earlier->operands[1]));
	if (is_physical(&move->operands[1]))
		return DECLINE(pass, "%s may have changed since $m0 took its value",
			       describe_operand(pass, &move->operands[1]));
	instr_erase(move);
	return APPLIED;
}

static bool sets_m0(const Instr *instr)
{
	return instr_is(instr, TRAIT_plain_move) && instr->operands[0].reg == REG_M0;
}

/* Gives the move that last set $m0 in this block, given the one before `instr`; or nullptr. */
static const Instr *follow_m0(Pass *pass, Instr *instr, const Instr *setter)
{
	if (!sets_m0(instr))
		return setter && !instr_modifies(instr, REG_M0) ? setter : nullptr;
	return setter && TRY_WITH(pass, drop_repeated_m0, instr, pass, instr, setter) ? setter
										      : instr;
}

static void visit(Folder *folder, Instr *instr)
{
	if (instr_is(instr, TRAIT_selects_by_lane))
		try_collapse_select(folder, instr);
	if (instr_is(instr, TRAIT_plain_move))
		spread_move(folder, instr);
	else if (instr->opcode == OP_REG_SEQUENCE)
		try_store_from_agprs(folder, instr);
	else if (instr_is_phi(instr))
		try_keep_phi_in_agprs(folder, instr);
	else if (instr_may_load(instr))
		try_load_into_agprs(folder, instr);
	else if (!try_drop_zero_extension(folder, instr))
		try_output_modifiers(folder, instr);
}

static void visit_block(Folder *folder, Block *block)
{
	const Instr *m0_setter = nullptr;

	for (Instr *instr = block->first, *following; instr; instr = following) {
		following = bundle_next(instr);
		m0_setter = follow_m0(folder->pass, instr, m0_setter);
		if (instr->block)
			visit(folder, instr);
		/* An undef operand lets a chain of erased moves run forwards. */
		while (following && !following->block)
			following = following->next;
	}
	try_share_agpr_reads(folder, block);
}

/* Depth first, so that a move has taken its own source before it hands that on. */
void fold_operands(Pass *pass, Function *fn)
{
	Folder folder = { .pass = pass,
			  .fn = fn,
			  .target = pass->target,
			  .graph = { .arena = pass->scratch, .fn = fn } };
	const BlockOrders orders = block_orders(pass->scratch, fn);

	for_each (block, &orders.preorder)
		visit_block(&folder, *block);
}
