/*
 * Fold a literal into a multiply-add.  The MK forms multiply by a literal K and the AK forms add
 * one.  Both are VOP2: they have no modifiers, and only src0 may be anything but a VGPR.
 */
#include "mir/encoding.h"
#include "passes/peephole/peephole.h"
#include "passes/shared/commute.h"
#include "passes/shared/legalize.h"
#include "passes/shared/moves.h"
#include "passes/shared/short_form.h"
#include "passes/shared/transfer.h"

static bool literal_fills_constant_bus(const Instr *instr)
{
	return subtarget_constant_bus_limit(instr_target(instr), instr->opcode) < 2;
}

/* The move that defines a register operand, if it is of a kind that can take a constant. */
static const Instr *defining_move(const Function *fn, const Operand *operand)
{
	const Instr *definition = is_reg(operand) ? reg_definition(fn, operand->reg) : nullptr;

	return definition && instr_is(definition, TRAIT_move_immediate) ? definition : nullptr;
}

/* What both forms ask of the constant and of the instruction. */
static Verdict check_literal_form(Pass *pass, const Operand *use, int64_t constant)
{
	const Instr *instr = use->parent;

	if (constant_is_inline(pass->target, constant, operand_type(instr_named(instr, NAME_src0))))
		return DECLINE(pass, "the constant is inline, and needs no special form");
	if (!reg_only_real_use(pass->fn, use->reg))
		return DECLINE(pass, "%s has other uses", describe_reg(pass, use->reg));
	if (instr_has_modifiers(instr))
		return DECLINE(pass, "the forms with a literal have no modifiers");
	return APPLIED;
}

/* The same, and that the processor has `opcode`.  Sets `*value` to the part that `use` names. */
static Verdict find_literal(Pass *pass, const Operand *use, int64_t constant, Opcode opcode,
			    int64_t *value)
{
	if (!constant_part(constant, use->subreg, value))
		return UNRELATED;
	if (check_literal_form(pass, use, constant) != APPLIED)
		return DECLINED;
	if (!subtarget_encodes(pass->target, opcode))
		return DECLINE(pass, "%.*s has no %s", STR_ARG(subtarget_name(pass->target)),
			       describe_opcode(pass, opcode));
	return APPLIED;
}

static Verdict decline_scalar_factor(Pass *pass, const Operand *factor)
{
	return DECLINE(pass, "the literal and %s would both need the constant bus",
		       describe_operand(pass, factor));
}

/* Puts the constant at `slot`, changes the opcode, and erases the constant's definition. */
static void take_literal(const Operand *slot, Reg folded, int64_t value, Opcode opcode)
{
	Instr *instr = slot->parent;

	operand_untie(instr_named(instr, NAME_src2));
	operand_set_imm(slot, value);
	for (unsigned i = opcode_operand_count(instr->opcode); --i;)
		if (!type_is_source(opcode_operand_type(instr->opcode, i)) &&
		    (int)i != opcode_operand_index(instr->opcode, NAME_src2))
			instr_remove_operand(instr, i);
	instr_set_opcode(instr, opcode);

	Instr *definition = reg_definition(instr_function(instr), folded);
	const Operand *scc = instr_find_def(definition, REG_SCC);

	/* S_NOT_B32 also sets $scc, which something may read. */
	if (!scc || is_dead(scc) || !scc_may_be_read_after(definition))
		instr_erase(definition);
}

/* %d = V_MAD_F32 %a, %k, %b   =>   %d = V_MADMK_F32 %a, K, %b */
RULE("peephole-opt", multiply_by_literal, "fold a constant factor into V_MADMK or V_FMAMK");
static Verdict multiply_by_literal(Pass *pass, const Operand *use, int64_t constant)
{
	const Instr *instr = use->parent;
	const Operand *src0 = instr_named(instr, NAME_src0), *src1 = instr_named(instr, NAME_src1);
	const Operand *factor = use == src0 ? src1 : src0, *addend = instr_named(instr, NAME_src2);
	const Instr *addend_move = defining_move(pass->fn, addend);
	const Opcode opcode = opcode_related(instr->opcode, RELATION_multiply_by_literal);
	const Reg folded = use->reg;
	int64_t value;
	const Verdict found = find_literal(pass, use, constant, opcode, &value);

	if (found != APPLIED)
		return found;
	if (!is_reg(factor))
		return DECLINE(pass, "the other factor is a constant too");
	if (is_scalar(pass->fn, factor) && literal_fills_constant_bus(instr))
		return decline_scalar_factor(pass, factor);
	if (!is_reg(addend) || is_scalar(pass->fn, addend))
		return DECLINE(pass, "the addend is not in a VGPR");
	if (addend_move && !operand_is_inline_in_place(&addend_move->operands[1]))
		return DECLINE(pass, "the addend is better folded: a factor can stay in an SGPR");

	if (factor != src0) {
		operand_replace(src0, *factor);
		if (reg_definition(pass->fn, src0->reg))
			operand_set_flags(src0, FLAG_UNDEF, false);
	}
	take_literal(src1, folded, value, opcode);
	return APPLIED;
}

static uint32_t *count_physical_mentions(Arena *arena, const Function *fn)
{
	uint32_t *counts = ARENA_ARRAY(arena, uint32_t, REG_COUNT);

	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_physical(operand) && !instr_is_debug(instr))
					counts[operand->reg]++;
	return counts;
}

/* The move that sets a physical register shortly before `use`, if nothing else names it. */
static const Instr *private_physical_move(Peephole *all, const Operand *use)
{
	const Instr *move = use->parent->previous;

	for (unsigned passed = 0; move && !instr_modifies(move, use->reg); move = move->previous)
		if (++passed == SEARCH_DISTANCE || instr_modifies(move, REG_EXEC))
			return nullptr;
	if (!move || !instr_is(move, TRAIT_move_immediate) || move->operands[0].reg != use->reg)
		return nullptr;
	if (!all->physical_mentions)
		all->physical_mentions = count_physical_mentions(all->pass->scratch, all->fn);
	return all->physical_mentions[use->reg] == 2 ? move : nullptr;
}

static bool holds_inline_constant(Peephole *all, const Operand *factor, int64_t *value)
{
	const Instr *move = nullptr;

	if (is_physical(factor))
		move = private_physical_move(all, factor);
	else if (is_virtual(factor) && reg_only_real_use(all->fn, factor->reg))
		move = defining_move(all->fn, factor);
	return move && instr_is(move, TRAIT_loads_constant) &&
	       operand_is_inline_in_place(&move->operands[1]) &&
	       constant_part(move->operands[1].imm, factor->subreg, value);
}

/* With the constant bus taken by K, this is the one way left to spare a factor its VGPR. */
RULE("peephole-opt", inline_factor, "make a constant factor inline, ahead of adding a literal");
static Verdict inline_factor(Peephole *all, Instr *instr)
{
	Pass *pass = all->pass;
	const Operand *src0 = instr_named(instr, NAME_src0), *src1 = instr_named(instr, NAME_src1);
	int64_t value;
	const bool is_first = holds_inline_constant(all, src0, &value);

	if (!is_first && !holds_inline_constant(all, src1, &value))
		return UNRELATED;
	if (!constant_is_inline(pass->target, value, operand_type(src0)))
		return DECLINE(pass, "%lld is not inline at this width", (long long)value);
	if (!is_first && is_scalar(pass->fn, src0))
		return decline_scalar_factor(pass, src0);
	if (!is_first && !instr_commute(instr))
		return DECLINE(pass, "the factors cannot change places");
	operand_set_imm(src0, value);
	return APPLIED;
}

static bool is_other_literal(const Operand *factor, int64_t value)
{
	return !is_reg(factor) && !operand_is_inline_in_place(factor) &&
	       !(is_imm(factor) && factor->imm == value);
}

/* %d = V_MAD_F32 %a, %b, %k   =>   %d = V_MADAK_F32 %a, %b, K */
RULE("peephole-opt", add_literal, "fold a constant addend into V_MADAK or V_FMAAK");
static Verdict add_literal(Pass *pass, const Operand *use, int64_t constant, bool inlined)
{
	Instr *instr = use->parent;
	const Operand *src0 = instr_named(instr, NAME_src0), *src1 = instr_named(instr, NAME_src1);
	const Operand *scalar = is_scalar(pass->fn, src0) ? src0 : src1;
	const Opcode opcode = opcode_related(instr->opcode, RELATION_add_literal);
	int64_t value;
	const Verdict found = find_literal(pass, use, constant, opcode, &value);

	if (found != APPLIED)
		return found;
	if (literal_fills_constant_bus(instr) && !inlined && is_scalar(pass->fn, scalar))
		return decline_scalar_factor(pass, scalar);
	/* A literal in src1 changes places with a VGPR, and otherwise moves to one. */
	if (is_other_literal(operand_is_vgpr(src0) ? src1 : src0, value))
		return DECLINE(pass, "a factor is a literal already, and there is room for one");
	take_literal(use, use->reg, value, opcode);
	legalize_operands(pass, instr);
	return APPLIED;
}

bool fold_into_multiply_add(Peephole *all, const Operand *use, int64_t constant)
{
	Pass *pass = all->pass;
	Instr *instr = use->parent;

	if (use != instr_named(instr, NAME_src2))
		return TRY_WITH(pass, multiply_by_literal, instr, pass, use, constant);

	const bool inlined = literal_fills_constant_bus(instr) &&
			     check_literal_form(pass, use, constant) == APPLIED &&
			     TRY_WITH(pass, inline_factor, instr, all, instr);

	return TRY_WITH(pass, add_literal, instr, pass, use, constant, inlined);
}
