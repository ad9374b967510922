/* Puts a mismatch into words, and follows it back to where the two functions part. */
#ifndef MIR_INTERPRET_DIFFERENCE_H
#define MIR_INTERPRET_DIFFERENCE_H

#include "mir/interpret/compare.h"
#include "mir/interpret/wave.h"

/* Both waves have just run with the mismatch's lane watched. */
Comparison describe_difference(Arena *arena, const Wave *before, const Wave *after,
			       const Mismatch *mismatch);

#endif
