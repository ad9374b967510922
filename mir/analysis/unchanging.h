/* The physical registers that hold one value from a function's entry to its end. */
#ifndef MIR_ANALYSIS_UNCHANGING_H
#define MIR_ANALYSIS_UNCHANGING_H

#include "mir/analysis/reserved.h"

/* Start from { .fn = fn }.  The rest is worked out at the first question, if one comes. */
typedef struct {
	const Function *fn;
	bool knows_reserved, knows_written;
	ReservedRegs reserved;
	uint64_t written[BITSET_WORDS(HALF_COUNT)];
} PhysicalRegs;

/* Whether the register allocator may put a virtual register there. */
bool physical_is_allocatable(PhysicalRegs *regs, Reg physical);
bool physical_is_reserved(PhysicalRegs *regs, Reg physical);

/* It is constant, or else nothing defines it now and allocation never will. */
bool physical_never_changes(PhysicalRegs *regs, Reg physical);

#endif
