/*
 * How many waves an execution unit (EU) holds at once, which is called occupancy.  The waves share
 * the unit's register files, and work groups share a compute unit's LDS and barriers, so the more
 * each takes the fewer fit.
 */
#ifndef MIR_TARGET_LIMITS_H
#define MIR_TARGET_LIMITS_H

#include "mir/target/subtarget.h"

/* Both ends belong to it. */
typedef struct {
	uint32_t least, most;
} Bounds;

enum {
	LARGEST_WORK_GROUP = 1024,
	AGPR_FILE_SIZE = 256,
};

/* From gfx90a, a wave's AGPRs follow its VGPRs in one file. */
static inline bool subtarget_unifies_vector_files(const Subtarget *target)
{
	return subtarget_has(target, FEATURE_gfx90a_insts);
}

/* The occupancy when nothing else limits it. */
unsigned wave_slots(const Subtarget *target);

/* ---- Work groups, whose sizes count work items ---- */

/* How many waves each unit must hold for one whole group to run. */
unsigned waves_to_host_group(const Subtarget *target, unsigned group_size);

/* The best occupancy for groups with a size in `group_sizes` that each take `lds_bytes`. */
unsigned occupancy_with_groups(const Subtarget *target, Bounds group_sizes, uint32_t lds_bytes);

/* ---- Scalar registers ---- */

unsigned occupancy_with_sgprs(const Subtarget *target, unsigned count);

/* How many SGPRs an instruction can name. */
unsigned addressable_sgprs(const Subtarget *target);

/*
 * The counts of SGPRs, $vcc and its neighbours included, that allow `waves.least` waves and leave
 * no room for more than `waves.most`.
 */
Bounds sgprs_for_waves(const Subtarget *target, Bounds waves);

/* How many SGPRs of a wave's share go to $vcc, $xnack_mask and $flat_scr. */
unsigned special_sgprs(const Subtarget *target, bool uses_flat_scratch);

/* ---- Vector registers.  `block_size` is 0 unless waves allocate their VGPRs as they run. ---- */

unsigned occupancy_with_vgprs(const Subtarget *target, unsigned block_size, unsigned count);

/* How many VGPRs, as opposed to AGPRs, an instruction can name. */
unsigned addressable_vgprs(const Subtarget *target);

/* As sgprs_for_waves.  In a unified file the counts include AGPRs. */
Bounds vgprs_for_waves(const Subtarget *target, unsigned block_size, Bounds waves);

#endif
