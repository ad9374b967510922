/*
 * si-i1-copies: replace vreg_1, instruction selection's class for a boolean in each lane, with
 * scalar registers that hold one bit for each lane.
 *
 * Writing a scalar register overwrites the bits of inactive lanes too.  Wherever those lanes still
 * need theirs, the new bits are merged in under $exec.  Relies on SSA.
 */
#include "passes/lane_masks/masks.h"
#include "passes/shared/kills.h"
#include "passes/shared/lane_mask.h"
#include "passes/shared/physical.h"

static Verdict refuse(Pass *pass, const Operand *operand)
{
	diagnose(pass->diagnostics, SEVERITY_ERROR, operand->loc,
		 "a vreg_1 converts to a lane mask or a 32-bit VGPR, and from those or a 32-bit "
		 "SGPR; %s is none of them",
		 describe_operand(pass, operand));
	return DECLINE(pass, "no instruction makes this conversion");
}

/* %v:vgpr_32 = COPY %b:vreg_1   =>   %v = V_CNDMASK_B32_e64 0, 0, 0, -1, %b */
RULE("si-i1-copies", widen_boolean, "turn a copy of a boolean to a VGPR into a select");
static Verdict widen_boolean(Lowering *all, Instr *copy)
{
	const Reg result = copy->operands[0].reg, boolean = copy->operands[1].reg;
	const OperandFlags undefined = reg_definition(all->fn, boolean) ? 0 : FLAG_UNDEF;

	if (!class_common(reg_class(all->fn, result), CLASS_VGPR_32))
		return refuse(all->pass, &copy->operands[0]);
	if (reg_is_virtual(result))
		reg_constrain(all->fn, result, CLASS_VGPR_32);

	Instr *select = BUILD(cursor_before(copy), OP_V_CNDMASK_B32_e64, def_operand(result),
			      imm_operand(0), imm_operand(0), imm_operand(0), imm_operand(-1),
			      reg_operand(boolean, NO_SUBREG, undefined));

	vector_push(all->pass->scratch, &all->built, select);
	vector_push(all->pass->scratch, &all->selectors, boolean);
	instr_erase(copy);
	return APPLIED;
}

static bool is_widening(const Function *fn, const Instr *instr)
{
	return instr_is_copy(instr) && is_boolean(fn, instr->operands[1].reg) &&
	       !is_boolean(fn, instr->operands[0].reg) &&
	       !class_is_lane_mask(fn, reg_class(fn, instr->operands[0].reg));
}

/* Returns the copies that were left as they are. */
static InstrList widen_booleans(Lowering *all)
{
	InstrList left = {};

	for_each_block (block, all->fn)
		for_each_instr_safe (instr, block)
			if (is_widening(all->fn, instr) &&
			    !TRY_WITH(all->pass, widen_boolean, instr, all, instr))
				vector_push(all->pass->scratch, &left, instr);
	return left;
}

UNCONDITIONAL_RULE("si-i1-copies", erase_unused_boolean,
		   "erase a copy to a boolean that nothing reads");
static Verdict erase_unused_boolean(Pass *pass, Instr *instr)
{
	for_each_use (use, pass->fn, instr->operands[0].reg)
		return UNRELATED;
	instr_erase(instr);
	return APPLIED;
}

/* A 32-bit physical register counts as a number, even in wave32. */
static bool holds_mask(const Function *fn, const Operand *source)
{
	return is_boolean(fn, source->reg) || (class_is_lane_mask(fn, operand_class(fn, source)) &&
					       (is_virtual(source) || fn->target.wave_size == 64));
}

bool awaits_conversion(Lowering *all, Reg reg)
{
	const Instr *copy = reg_definition(all->fn, reg);

	return is_boolean(all->fn, reg) && copy && instr_is_copy(copy) &&
	       (!holds_mask(all->fn, &copy->operands[1]) || cycle_left_by(&all->cycles, copy));
}

static void compare_with_zero(Lowering *all, Instr *copy)
{
	const Operand *source = &copy->operands[1];
	const Reg mask = reg_create(all->fn, all->mask_class);

	BUILD(cursor_before(copy), OP_V_CMP_NE_U32_e64, def_operand(mask),
	      reg_operand(source->reg, source->subreg, source->flags & FLAG_UNDEF), imm_operand(0));
	operand_set_reg(source, mask);
	operand_set_subreg(source, NO_SUBREG);
}

/* The merge reads whole virtual registers that have a definition. */
static Reg plain_source(Lowering *all, Instr *copy)
{
	const Operand *source = &copy->operands[1];

	if (reg_definition(all->fn, source->reg) && !source->subreg)
		return source->reg;

	const Reg plain = reg_create(all->fn, all->mask_class);

	build_copy(cursor_before(copy), plain, *source);
	return plain;
}

/* Lanes that have left the loop keep the bits of their own last trip. */
static void merge_across_trips(Lowering *all, Instr *copy, const Stretch *cycle, bool keeps_scc)
{
	const Reg result = copy->operands[0].reg, current = plain_source(all, copy);

	vector_push(all->pass->scratch, &all->prolonged, result);
	variable_restart(all->variable, copy->loc);
	variable_assign(all->variable, copy->block, result);
	leave_undefined_around(all, cycle);

	const Reg previous = variable_on_entry(all->variable, copy->block);

	merge_at(all, cursor_before(copy), keeps_scc, (Merge){ result, previous, current });
	instr_erase(copy);
}

/* `scc_access` is the block's next instruction that reads or writes $scc. */
RULE("si-i1-copies", lower_boolean_copy, "make a copied or undefined boolean a lane mask");
static Verdict lower_boolean_copy(Lowering *all, Instr *instr, const Instr *scc_access)
{
	Function *fn = all->fn;
	const Operand *source = instr_is_copy(instr) ? &instr->operands[1] : nullptr;
	const bool is_number = source && !holds_mask(fn, source);

	if (is_number && !class_common(operand_class(fn, source), CLASS_VS_32))
		return refuse(all->pass, source);
	reg_set_class(fn, instr->operands[0].reg, all->mask_class);
	if (!source)
		return APPLIED;
	if (is_number)
		compare_with_zero(all, instr);
	else
		operand_set_flags(source, FLAG_KILL, false);

	const Stretch *cycle = cycle_left_by(&all->cycles, instr);

	if (!cycle)
		return APPLIED;
	merge_across_trips(all, instr, cycle, scc_is_live(instr->block, scc_access));
	return APPLIED_AS(all->pass,
			  "it is read after its loop, so each trip merges with the last");
}

static void lower_copies(Lowering *all, Block *block)
{
	const Instr *scc_access = next_access(block->first, REG_SCC);

	for_each_instr_safe (instr, block) {
		if (instr == scc_access)
			scc_access = next_access(instr->next, REG_SCC);
		if ((instr_is_copy(instr) || instr->opcode == OP_IMPLICIT_DEF) &&
		    is_boolean(all->fn, instr->operands[0].reg) &&
		    !TRY(all->pass, erase_unused_boolean, instr))
			TRY_WITH(all->pass, lower_boolean_copy, instr, all, instr, scc_access);
	}
}

static void read_through_copy(const Operand *use, RegClass reg_class)
{
	const Reg copied = reg_create(instr_function(use->parent), reg_class);

	build_copy(cursor_before(use->parent), copied, *use);
	operand_set_reg(use, copied);
}

/*
 * A rule may build on a boolean that a later rule lowers.  If that one was withheld or declined, a
 * copy stands in.  V_CNDMASK also needs its mask in a class that leaves out $exec.
 */
static void settle_classes(Lowering *all, const Operand *mask)
{
	const Instr *instr = mask->parent;
	const RegClass wanted =
		subtarget_operand_class(all->pass->target, instr->opcode, operand_index(mask));

	if (is_boolean(all->fn, mask->reg))
		read_through_copy(mask, all->mask_class);
	reg_constrain(all->fn, mask->reg, wanted);
}

static void settle_masks(Lowering *all, const InstrList *unwidened)
{
	Function *fn = all->fn;

	for_each (instr, &all->built)
		for_each_operand (operand, *instr)
			if (is_use(operand) && is_virtual(operand))
				settle_classes(all, operand);
	for_each (copy, unwidened)
		if (!is_widening(fn, *copy))
			read_through_copy(&(*copy)->operands[1], CLASS_VReg_1);
	for_each (selector, &all->selectors)
		if (!is_boolean(fn, *selector))
			reg_constrain(fn, *selector, lane_mask_class(&fn->target));
}

static bool has_booleans(const Function *fn)
{
	for_each (reg, &fn->regs)
		if (reg->reg_class == CLASS_VReg_1)
			return true;
	return false;
}

void lower_booleans(Pass *pass, Function *fn)
{
	/* GlobalISel lowers its own. */
	if (fn->properties & PROPERTY_SELECTED || !fn->first_block || !has_booleans(fn))
		return;

	Arena *arena = pass->scratch;
	const RegClass mask_class = wave_wide_class(pass->target);
	Lowering all = { .pass = pass,
			 .fn = fn,
			 .mask_class = mask_class,
			 .cycles = find_cycles(arena, fn),
			 .variable = variable_create(arena, fn, mask_class),
			 .ends = ARENA_ARRAY(arena, MergePoint, fn->block_count),
			 .past_end = bitset_new(arena, fn->instr_count),
			 .instr_count = fn->instr_count,
			 .incoming = block_set(arena, fn),
			 .on_the_way = block_set(arena, fn),
			 .outside = block_set(arena, fn) };

	const InstrList unwidened = widen_booleans(&all);

	lower_boolean_phis(&all);
	for_each_block (block, fn)
		lower_copies(&all, block);
	settle_masks(&all, &unwidened);
	drop_stale_kills(pass, &all.prolonged);
}
