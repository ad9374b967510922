/* What the parts of si-i1-copies share. */
#ifndef PASSES_LANE_MASKS_MASKS_H
#define PASSES_LANE_MASKS_MASKS_H

#include "mir/analysis/dominators.h"
#include "passes/pass.h"
#include "passes/shared/block_set.h"

/* ---- variable.c: one mask that several blocks assign, put into SSA form ---- */

typedef struct Variable Variable;

Variable *variable_create(Arena *arena, Function *fn, RegClass reg_class);
/* Forgets all assignments.  What the variable builds from now on is said to come from `loc`. */
void variable_restart(Variable *variable, Loc loc);
/* Its value at the end of the block. */
void variable_assign(Variable *variable, Block *block, Reg value);
void variable_leave_undefined(Variable *variable, Block *block);
/* Its value on entering the block, through existing or new PHIs. */
Reg variable_on_entry(Variable *variable, Block *block);

/* ---- cycles.c: values that lanes carry out of a loop at different times ---- */

/* The blocks that a wave may run from `start` until it has come to the post-dominator `limit`. */
typedef struct {
	Block *start, *limit;	      /* the second is nullptr past the function's exits */
	const Block *last_safe_limit; /* the limit before, up to which it did not return */
	BlockSet blocks;
	Block *dominator; /* of them all */
	bool returns_to_start;
} Stretch;

typedef struct {
	Arena *arena;
	DominatorTree dominators, post_dominators;
	bool *may_repeat; /* by block number; false only if the block is on no cycle */
	Stretch stretch;
	BlockList pending;
} Cycles;

Cycles find_cycles(Arena *arena, const Function *fn);

/*
 * The stretch within which a wave may come round to `definition` again before it has reached all
 * uses of its result, or nullptr.  Valid until the next call.
 */
const Stretch *cycle_left_by(Cycles *cycles, const Instr *definition);

/* ---- merge.c ---- */

typedef struct {
	Instr *before;
	bool is_known, scc_is_live;
} MergePoint;

typedef struct {
	Pass *pass;
	Function *fn;
	RegClass mask_class;
	Cycles cycles;
	Variable *variable;
	InstrList built;   /* the instructions of ours that must read real masks */
	RegList selectors; /* the booleans that selects read, as first named */
	RegList prolonged; /* for drop_stale_kills */

	MergePoint *ends;     /* by block number */
	uint64_t *past_end;   /* the original instructions that follow their block's MergePoint */
	uint32_t instr_count; /* on entry */

	/* phis.c */
	BlockSet incoming, on_the_way, outside;
} Lowering;

static inline bool is_boolean(const Function *fn, Reg reg)
{
	return reg_is_virtual(reg) && reg_class(fn, reg) == CLASS_VReg_1;
}

static inline bool class_is_lane_mask(const Function *fn, RegClass reg_class)
{
	return class_is_sgpr(reg_class) && class_bits(reg_class) == fn->target.wave_size;
}

/* `result` takes the active lanes from `current` and the others from `previous`. */
typedef struct {
	Reg result, previous, current;
} Merge;

void merge_at(Lowering *all, Cursor cursor, bool scc_is_live, Merge merge);
void merge_at_end(Lowering *all, Block *block, const Instr *origin, Merge merge);

/* Whether $scc is live at a place in `block` from which `access` is its next_access. */
bool scc_is_live(const Block *block, const Instr *access);

/* ---- copies.c ---- */

/* Whether a copy defines the boolean, and will need more than a change of class. */
bool awaits_conversion(Lowering *all, Reg reg);

/* ---- phis.c ---- */

void lower_boolean_phis(Lowering *all);

/* Gives the variable a value on each way into the stretch and the `incoming` blocks. */
void leave_undefined_around(Lowering *all, const Stretch *stretch);

#endif
