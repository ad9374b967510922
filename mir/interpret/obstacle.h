/* What the interpreter has no model for, and cannot treat as an unknown function either. */
#ifndef MIR_INTERPRET_OBSTACLE_H
#define MIR_INTERPRET_OBSTACLE_H

#include "mir/function.h"

/* Why the function cannot be run; empty if it can. */
Str function_obstacle(Arena *arena, const Function *fn);

#endif
