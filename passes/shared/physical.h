/* Physical registers have no lists of mentions, so questions about them are searches of a block. */
#ifndef PASSES_SHARED_PHYSICAL_H
#define PASSES_SHARED_PHYSICAL_H

#include "mir/function.h"

/* Real code reads a physical register sooner than this, so further off we assume the worst. */
enum { READER_DISTANCE = 256 };

/* Whether `to` follows `from` with at most `distance` instructions between, none writing `reg`. */
bool survives_until(const Instr *from, const Instr *to, Reg reg, unsigned distance);

/* The first instruction from `from` on that reads or writes `reg`, or nullptr. */
const Instr *next_access(const Instr *from, Reg reg);

/* Of a virtual or a physical result. */
bool result_may_be_read(const Operand *result);

#endif
