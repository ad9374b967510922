/* Copies of $scc, which no move can name, and lane numbers that belong in $m0. */
#include "mir/encoding.h"
#include "passes/sgpr_copies/sgpr_copies.h"
#include "passes/shared/lane_mask.h"

RULE(FIX_PASS, spread_scc, "replace a copy from $scc with a select of all lanes or none");
static Verdict spread_scc(Pass *pass, Instr *copy)
{
	if (copy->operands[0].reg == REG_SCC)
		return DECLINE(pass, "it copies $scc to itself");

	const Cursor cursor = cursor_before(copy);
	const Reg mask = reg_create(pass->fn, lane_mask_class(pass->target));
	const Instr *select = build_mask_from_scc(cursor, mask);

	operand_set_flags(instr_find_use(select, REG_SCC), FLAG_UNDEF,
			  is_undef(&copy->operands[1]));
	build_copy(cursor, copy->operands[0].reg, use_operand(mask));
	instr_erase(copy);
	return APPLIED;
}

RULE(FIX_PASS, test_into_scc, "replace a copy to $scc with a test of the mask's active lanes");
static Verdict test_into_scc(Pass *pass, Instr *copy)
{
	Operand source = read_again(pass->fn, &copy->operands[1]);

	if (reg_class(pass->fn, source.reg) == CLASS_VReg_1) {
		const Reg mask = reg_create(pass->fn, wave_wide_class(pass->target));

		build_copy(cursor_before(copy), mask, source);
		source = use_operand(mask);
	} else if (!is_scalar(pass->fn, &source) ||
		   class_bits(operand_class(pass->fn, &source)) != pass->target->wave_size) {
		return DECLINE(pass, "%s is not a %u-bit lane mask",
			       describe_operand(pass, &source), pass->target->wave_size);
	}
	build_scc_from_mask(cursor_before(copy), source);
	instr_erase(copy);
	return APPLIED;
}

void fix_scc_copies(Pass *pass)
{
	for_each_block (block, pass->fn)
		for_each_instr_safe (instr, block) {
			if (!instr_is_copy(instr))
				continue;
			if (instr->operands[1].reg == REG_SCC)
				TRY(pass, spread_scc, instr);
			else if (instr->operands[0].reg == REG_SCC)
				TRY(pass, test_into_scc, instr);
		}
}

/* ---- Before gfx10, V_WRITELANE_B32 reads one SGPR, and $m0 besides ---- */

RULE(FIX_PASS, inline_lane_write_source,
     "free the constant bus of a V_WRITELANE_B32 by writing a small constant in place");
static Verdict inline_lane_write_source(Pass *pass, const Operand *value, const Operand *lane)
{
	for (unsigned i = 0; i < 2; i++) {
		const Operand *source = i ? lane : value;
		int64_t constant;

		if (!source->subreg && operand_constant(pass->fn, source, &constant) &&
		    is_inline_integer(constant)) {
			operand_set_imm(source, constant);
			return APPLIED;
		}
	}
	return DECLINE(pass, "neither the value nor the lane is a constant from -16 to 64");
}

UNAVOIDABLE_RULE(FIX_PASS, select_lane_with_m0,
		 "free the constant bus of a V_WRITELANE_B32 by passing its lane in $m0");
static Verdict select_lane_with_m0(const Operand *lane)
{
	build_copy(cursor_before(lane->parent), REG_M0, read_ahead(lane));
	operand_replace(lane, use_operand(REG_M0));
	return APPLIED;
}

static bool rides_constant_bus(const Function *fn, const Operand *operand)
{
	return is_scalar(fn, operand) && operand->reg != REG_M0;
}

void fix_lane_write(Pass *pass, Instr *write)
{
	const Operand *value = instr_named(write, NAME_src0), *lane = instr_named(write, NAME_src1);

	if (subtarget_constant_bus_limit(pass->target, write->opcode) == 1 &&
	    rides_constant_bus(pass->fn, value) && rides_constant_bus(pass->fn, lane) &&
	    !TRY_WITH(pass, inline_lane_write_source, write, pass, value, lane))
		TRY_WITH(pass, select_lane_with_m0, write, lane);
}
