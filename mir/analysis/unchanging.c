#include "mir/analysis/unchanging.h"

#include "mir/target/halves.h"

bool physical_is_reserved(PhysicalRegs *regs, Reg physical)
{
	if (!regs->knows_reserved)
		regs->reserved = reserved_regs(regs->fn);
	regs->knows_reserved = true;
	return reg_is_reserved(&regs->reserved, physical);
}

bool physical_is_allocatable(PhysicalRegs *regs, Reg physical)
{
	const RegClass usual = physical_class(physical);

	/* A wide scalar tuple's usual class is not allocatable: it also holds trap registers. */
	return usual && !physical_is_reserved(regs, physical) &&
	       (class_is_allocatable(usual) || class_contains(class_allocatable(usual), physical));
}

static void note_writes(PhysicalRegs *regs, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_def(operand) && is_physical(operand))
			halves_add(regs->written, operand->reg);
}

bool physical_never_changes(PhysicalRegs *regs, Reg physical)
{
	if (physical_is_constant(physical))
		return true;
	if (physical != REG_SCC && !physical_is_reserved(regs, physical))
		return false;
	if (!regs->knows_written)
		for_each_block (block, regs->fn)
			for_each_instr (instr, block)
				note_writes(regs, instr);
	regs->knows_written = true;
	return !halves_meet(regs->written, physical);
}
