/*
 * The operand of S_DELAY_ALU, which MIR spells out: ".id0_VALU_DEP_1_skip_NEXT_id1_NONE".  It says
 * what the next instruction waits for, and what a later one does.
 */
#ifndef MIR_TEXT_DELAY_H
#define MIR_TEXT_DELAY_H

#include "mir/support/buffer.h"

void put_delay(Buffer *out, int64_t value);
bool delay_from_text(Str text, int64_t *value);

#endif
