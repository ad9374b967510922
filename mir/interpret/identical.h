/* Most passes leave most functions alone, and those need not be run. */
#ifndef MIR_INTERPRET_IDENTICAL_H
#define MIR_INTERPRET_IDENTICAL_H

#include "mir/function.h"

/* Whether they have the same instructions in the same blocks, and the same floating-point mode. */
bool functions_are_identical(const Function *a, const Function *b);

#endif
