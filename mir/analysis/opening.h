/*
 * A block opens with its PHIs and labels, the code that restores $exec, and what that code may
 * depend on.  A new vector instruction must come after them.
 */
#ifndef MIR_ANALYSIS_OPENING_H
#define MIR_ANALYSIS_OPENING_H

#include "mir/function.h"

/* `instr`, or the first after it that cannot be part of an opening; or nullptr. */
Instr *skip_opening(Instr *instr);

#endif
