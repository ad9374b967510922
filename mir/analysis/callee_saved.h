/* The registers whose values belong to the caller.  Only the prologue's layout brings them in. */
#ifndef MIR_ANALYSIS_CALLEE_SAVED_H
#define MIR_ANALYSIS_CALLEE_SAVED_H

#include "mir/function.h"

/* Sets of register halves. */
typedef struct {
	uint64_t never_saved[BITSET_WORDS(HALF_COUNT)]; /* so they are live everywhere */
	uint64_t restored[BITSET_WORDS(HALF_COUNT)];	/* so they are live at a return */
} CalleeSaved;

CalleeSaved callee_saved_regs(const Function *fn);

#endif
