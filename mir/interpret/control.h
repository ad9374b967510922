/* Branches, and the pseudo-instructions of structured control flow, which work on EXEC. */
#ifndef MIR_INTERPRET_CONTROL_H
#define MIR_INTERPRET_CONTROL_H

#include "mir/interpret/wave.h"

typedef struct Control Control;

/* nullptr if the opcode is not one of these. */
const Control *control_of(Opcode opcode);

/* Whether the instruction begins by switching on again the lanes in a saved mask. */
static inline bool rejoins_lanes(const Instr *instr)
{
	return instr->opcode == OP_SI_END_CF || instr->opcode == OP_SI_ELSE;
}

static inline const Operand *saved_mask(const Instr *rejoining)
{
	return &rejoining->operands[rejoining->opcode == OP_SI_ELSE];
}

/* That first part, on its own: it belongs at the top of the block. */
void rejoin_lanes(Wave *wave, const Operand *saved);

/* The rest of the instruction.  Returns the block that it jumps to, if it does. */
const Block *control_run(Wave *wave, const Control *control, const Instr *instr);

#endif
