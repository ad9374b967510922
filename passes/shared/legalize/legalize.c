#include "passes/shared/legalize/operands.h"

/* Each step leaves to the next the operands that it has no better cure for. */
void legalize_operands(Pass *pass, Instr *instr)
{
	if (instr_is(instr, TRAIT_flat))
		legalize_flat_address(pass, instr);
	else if (instr->opcode == OP_SI_CALL_ISEL)
		legalize_callee(pass, instr);
	else if (instr_is(instr, TRAIT_bank_neutral))
		legalize_join(pass, instr);
	else
		legalize_descriptors(pass, instr);
	legalize_scalar_operands(pass, instr);
	legalize_sources(pass, instr);
}
