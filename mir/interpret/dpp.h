/* Data-parallel primitives: an instruction's first source comes from another lane. */
#ifndef MIR_INTERPRET_DPP_H
#define MIR_INTERPRET_DPP_H

#include "mir/interpret/wave.h"

/* Reads the source for each active lane.  Returns the lanes that write their result. */
Lanes dpp_read(Wave *wave, const Instr *instr, const Origin *origin, Value *value);

#endif
