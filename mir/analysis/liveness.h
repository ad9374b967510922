/*
 * Where the lanes of virtual registers are live, in SSA form or after it.  A lane is live where
 * some path from a write reaches it and some path leads on to a read, with no write between.
 * Kill and dead flags are not consulted; `undef` is.
 */
#ifndef MIR_ANALYSIS_LIVENESS_H
#define MIR_ANALYSIS_LIVENESS_H

#include "mir/analysis/numbering.h"
#include "mir/target/lanes.h"

/* On entry to point `from`, and up to the next step, `lanes` are live. */
typedef struct {
	LaneMask lanes;
	Point from;
} LiveStep;

/* The steps rise, each differs from the one before, and the last has no lanes. */
typedef struct {
	const LiveStep *items;
	uint32_t count;
} LiveRange;

/* The step in force on entry to `point`.  After an instruction is on entry to the next point. */
LiveStep live_step_at(LiveRange range, Point point);

static inline LaneMask live_lanes_at(LiveRange range, Point point)
{
	return live_step_at(range, point).lanes;
}

/* Undefined, internal and debug uses keep nothing live. */
static inline bool operand_affects_liveness(const Operand *operand)
{
	return is_def(operand) || (operand_reads(operand) && !(operand->flags & FLAG_DEBUG));
}

/* Whether operands name its lanes separately. */
bool reg_has_parts(const Function *fn, Reg virtual);

/* ---- One register at a time ---- */

typedef struct RangeFinder RangeFinder;

RangeFinder *range_finder_create(Arena *arena, const Function *fn, const Numbering *numbering);

typedef enum {
	TRACK_LANES,
	/* The register is one value, and a write to part of it reads the value before. */
	TRACK_WHOLE,
} Tracking;

/*
 * Valid until the next call.  It costs the register's mentions, and those of the blocks where it is
 * live that lie in no corridor between two mentions; see corridors.h.
 */
LiveRange find_live_range(RangeFinder *finder, Reg virtual, Tracking tracking);

/* ---- The whole function ---- */

typedef struct {
	Numbering numbering;
	LiveRange *ranges; /* by register number */
	bool *has_parts;   /* by register number: see reg_has_parts */
} Liveness;

Liveness compute_liveness(Arena *arena, const Function *fn);

static inline LaneMask reg_live_lanes(const Liveness *liveness, Reg virtual, Point point)
{
	return live_lanes_at(liveness->ranges[reg_number(virtual)], point);
}

/* All the lanes of a virtual register.  A generic register has one. */
static inline LaneMask reg_lanes(const Function *fn, Reg virtual)
{
	return MAX(class_lanes(reg_info(fn, virtual)->reg_class), 1);
}

static inline LaneMask operand_lanes(const Function *fn, const Operand *virtual)
{
	return reg_lanes(fn, virtual->reg) & subreg_lanes(virtual->subreg);
}

#endif
