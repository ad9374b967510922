/* A lane mask has a bit for each lane, so its class and its opcodes follow the wave size. */
#ifndef PASSES_SHARED_LANE_MASK_H
#define PASSES_SHARED_LANE_MASK_H

#include "mir/target/subtarget.h"

/* MASK_OPCODE(target, S_AND, ) or MASK_OPCODE(target, S_XOR, _term) */
#define MASK_OPCODE(target, stem, suffix)                                                          \
	((target)->wave_size == 32 ? OP_##stem##_B32##suffix : OP_##stem##_B64##suffix)

/* The registers that a vector instruction can read or write as a mask. */
static inline RegClass lane_mask_class(const Subtarget *target)
{
	return target->wave_size == 32 ? CLASS_SReg_32_XM0_XEXEC : CLASS_SReg_64_XEXEC;
}

/* Any scalar register of a mask's width. */
static inline RegClass wave_wide_class(const Subtarget *target)
{
	return target->wave_size == 32 ? CLASS_SReg_32 : CLASS_SReg_64;
}

#endif
