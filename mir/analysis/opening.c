#include "mir/analysis/opening.h"

static bool is_whole_wave(const Function *fn, Reg reg)
{
	if (reg_is_virtual(reg))
		return reg_info(fn, reg)->is_wwm;
	for_each (reserved, &fn->info.wwm_reserved)
		if (*reserved == reg)
			return true;
	return false;
}

static bool opens_block(const Instr *instr)
{
	const Function *fn = instr_function(instr);
	const bool is_split = instr->flags & INSTR_LIVE_RANGE_SPLIT;

	if (instr_is_phi(instr) || instr_is(instr, TRAIT_position_marker) ||
	    instr_is(instr, TRAIT_exec_independent_spill))
		return true;
	if ((is_split || instr->opcode == OP_IMPLICIT_DEF) && instr->operand_count &&
	    is_def(instr->operands)) {
		const Reg reg = instr->operands[0].reg;

		if (reg_is_sgpr(fn, reg) ? is_split : is_whole_wave(fn, reg))
			return true;
	}
	return !bundle_has(instr, TRAIT_terminator) && !instr_is_copy(instr) &&
	       instr_modifies(instr, REG_EXEC);
}

Instr *skip_opening(Instr *instr)
{
	while (instr && opens_block(instr))
		instr = bundle_next(instr);
	return instr;
}
