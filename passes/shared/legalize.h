/*
 * Mends an instruction whose operands are in banks that its encoding cannot read.  All of it is
 * unavoidable: the instruction is not valid until it is done.
 */
#ifndef PASSES_SHARED_LEGALIZE_H
#define PASSES_SHARED_LEGALIZE_H

#include "passes/pass.h"

/* The passes that the rules here and in valu.h belong to. */
#define BANK_PASSES "si-fix-sgpr-copies,si-legalize-phis"
/* Those, and the ones that mend a VOP2 instruction of their own making. */
#define SOURCE_PASSES BANK_PASSES ",peephole-opt"

/* Chooses as llc does.  It may replace `instr`, or split its block around it. */
void legalize_operands(Pass *pass, Instr *instr);

/* With true16, makes a 32-bit VGPR fit a 16-bit operand, and the other way round. */
void legalize_operand_width(Instr *instr, unsigned index);
void legalize_operand_widths(Instr *instr);

/*
 * Mends whatever is still wrong once no operand will change its bank again.  Earlier, it would copy
 * values that were about to reach the right bank anyway.
 */
void settle_operands(Pass *pass, Instr *instr);

/* Makes `operand` name a copy at `cursor` in the class `wanted`, unless it is of that class. */
bool copy_operand_to_class(Pass *pass, Cursor cursor, const Operand *operand, RegClass wanted);

/* Copies each input of a vector PHI into the result's bank; false if all were there. */
bool legalize_phi_inputs(Pass *pass, Instr *phi);

/* The end of the predecessor that a PHI's `input` comes from. */
Cursor cursor_for_phi_input(const Operand *input);

#endif
