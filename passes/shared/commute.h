/* Swapping src0 and src1, with the opcode that then computes the same result. */
#ifndef PASSES_SHARED_COMMUTE_H
#define PASSES_SHARED_COMMUTE_H

#include "mir/edit.h"

/* V_SUBREV for V_SUB, V_ADD for V_ADD; NO_OPCODE if the processor lacks the reversed form. */
Opcode commuted_opcode(const Subtarget *target, Opcode opcode);

/* The operand that `index` would change places with, or NO_OPERAND. */
int commute_partner(const Instr *instr, unsigned index);

/* False, and no change, if the opcode does not commute or an operand cannot move. */
bool instr_commute(Instr *instr);

#endif
