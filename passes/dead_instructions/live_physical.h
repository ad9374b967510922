/* The physical registers that are live at one place, followed up a block from its end. */
#ifndef PASSES_DEAD_INSTRUCTIONS_LIVE_PHYSICAL_H
#define PASSES_DEAD_INSTRUCTIONS_LIVE_PHYSICAL_H

#include "mir/analysis/callee_saved.h"
#include "mir/analysis/reserved.h"

typedef struct {
	ReservedRegs reserved; /* these are live everywhere */
	CalleeSaved saved;
	uint64_t halves[BITSET_WORDS(HALF_COUNT)];
} LivePhysical;

/* What was live before stays so, as in llc, which keeps a few more instructions that way. */
void add_live_outs(LivePhysical *live, Block *block);
void step_back_over(LivePhysical *live, const Instr *instr);

bool writes_live_physical(const LivePhysical *live, const Instr *instr);

#endif
