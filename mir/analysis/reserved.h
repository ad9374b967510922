/*
 * The physical registers that no allocator may hand out: the hardware's own, those past the
 * function's budget, and those that its machineFunctionInfo sets aside.  They always count as live.
 */
#ifndef MIR_ANALYSIS_RESERVED_H
#define MIR_ANALYSIS_RESERVED_H

#include "mir/function.h"

typedef struct {
	uint64_t halves[BITSET_WORDS(HALF_COUNT)];
} ReservedRegs;

ReservedRegs reserved_regs(const Function *fn);

/* A tuple is reserved if any part of it is. */
bool reg_is_reserved(const ReservedRegs *reserved, Reg physical);

#endif
