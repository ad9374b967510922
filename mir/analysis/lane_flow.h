/*
 * Which lanes of each virtual register ever hold a value, and which are ever used, looking through
 * the instructions that only move lanes about: COPY, PHI, REG_SEQUENCE, INSERT_SUBREG and
 * EXTRACT_SUBREG.  Unlike in liveness, a copy is no use in itself.
 */
#ifndef MIR_ANALYSIS_LANE_FLOW_H
#define MIR_ANALYSIS_LANE_FLOW_H

#include "mir/analysis/liveness.h"

/* A copy crosses when its two sides cannot be one register, as from an SGPR to a VGPR. */
typedef enum {
	CROSSING_USES_ALWAYS,  /* such a copy uses its whole input */
	CROSSING_USES_IF_USED, /* it does so only if some of its result is used */
} CrossingPolicy;

typedef struct {
	LaneMask *defined, *used; /* by register number */
	Liveness liveness;	  /* only outside SSA form */
} LaneFlow;

LaneFlow compute_lane_flow(Arena *arena, const Function *fn, CrossingPolicy policy);

/* The used lanes of a definition's register, less those that no read can see after it. */
LaneMask lanes_used_after(const LaneFlow *flow, const Operand *def);

/* Whether it is an input of an instruction that only moves lanes into a virtual register. */
bool operand_is_moved(const Operand *operand);

/* These two take such an input. */
bool move_crosses(const Operand *input);
bool moved_lanes_are_used(const LaneFlow *flow, const Operand *input);

#endif
