/*
 * Memory accesses, calls, and every instruction that the interpreter has no rule for.  One with
 * side effects goes into the trace, and any results are seeded inputs.
 */
#ifndef MIR_INTERPRET_OPAQUE_H
#define MIR_INTERPRET_OPAQUE_H

#include "mir/interpret/leeway.h"
#include "mir/interpret/meaning.h"
#include "mir/interpret/wave.h"

typedef struct Opaque Opaque;

const Opaque *opaque_decode(Arena *arena, const Layout *layout, const Instr *instr,
			    const Meaning *meaning, Leeway leeway);
void opaque_run(Wave *wave, const Opaque *opaque);

#endif
