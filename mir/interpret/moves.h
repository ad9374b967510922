/* Instructions that move values between registers or between lanes. */
#ifndef MIR_INTERPRET_MOVES_H
#define MIR_INTERPRET_MOVES_H

#include "mir/interpret/wave.h"

/* What COPY does in `lanes`, at any width and between any kinds of register. */
void copy_value(Wave *wave, Place to, const Origin *from, Lanes lanes);

typedef void Move(Wave *wave, const Instr *instr);

/* nullptr if the opcode is not one of these. */
Move *move_of(Opcode opcode, bool leads_to_waterfall);

#endif
