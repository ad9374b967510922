/*
 * The 32-bit encodings of vector instructions: VOP1, VOP2 and VOPC.  Unlike VOP3 they have no
 * modifiers, want a VGPR in src1, and read and write lane masks only through $vcc.
 */
#ifndef PASSES_SHARED_SHORT_FORM_H
#define PASSES_SHARED_SHORT_FORM_H

#include "mir/build.h"

/* The _e32 opcode for an _e64 one; NO_OPCODE if the processor has none. */
Opcode short_opcode(const Subtarget *target, Opcode opcode);

/* What but its lane masks keeps `instr` out of the 32-bit encoding, as a clause; or nullptr. */
const char *short_form_obstacle(const Instr *instr);

/* The 32-bit form, placed before `instr`, with $vcc for its lane masks. */
Instr *build_short_form(Instr *instr);

static inline bool operand_is_vgpr(const Operand *operand)
{
	return is_reg(operand) && reg_is_vgpr(instr_function(operand->parent), operand->reg);
}

#endif
