#include "mir/target/limits.h"

static unsigned round_down(unsigned value, unsigned multiple)
{
	return value - value % multiple;
}

static unsigned within(unsigned value, unsigned least, unsigned most)
{
	return MIN(MAX(value, least), most);
}

unsigned wave_slots(const Subtarget *target)
{
	if (subtarget_unifies_vector_files(target))
		return 8;
	if (target->generation < GFX10)
		return 10;
	return subtarget_has(target, FEATURE_gfx10_3_insts) ? 16 : 20;
}

/* ---- Work groups ---- */

/* What the waves of one group must share. */
typedef struct {
	unsigned units, barriers;
	uint32_t lds_bytes;
} ComputeUnit;

static uint32_t addressable_lds_bytes(const Subtarget *target)
{
	if (subtarget_has(target, FEATURE_addressablelocalmemorysize327680))
		return 327680;
	if (subtarget_has(target, FEATURE_addressablelocalmemorysize163840))
		return 163840;
	return subtarget_has(target, FEATURE_addressablelocalmemorysize65536) ? 65536 : 32768;
}

/* From gfx10 a compute unit has half the size, and two work as one unless "cumode" parts them. */
static ComputeUnit compute_unit(const Subtarget *target)
{
	const uint32_t lds_bytes = addressable_lds_bytes(target);

	if (target->generation < GFX10)
		return (ComputeUnit){ 4, 16, lds_bytes };
	if (!subtarget_has(target, FEATURE_cumode))
		return (ComputeUnit){ 4, 32, 2 * lds_bytes };
	return (ComputeUnit){ subtarget_has(target, FEATURE_gfx1250_insts) ? 4 : 2, 16, lds_bytes };
}

static unsigned waves_in_group(const Subtarget *target, unsigned group_size)
{
	return (unsigned)divide_up(group_size, target->wave_size);
}

unsigned waves_to_host_group(const Subtarget *target, unsigned group_size)
{
	return (unsigned)divide_up(waves_in_group(target, group_size), compute_unit(target).units);
}

/* How many groups of `waves` waves run at once.  A group of one wave needs no barrier. */
static unsigned resident_groups(const Subtarget *target, unsigned waves, uint32_t lds_bytes)
{
	const ComputeUnit unit = compute_unit(target);
	const unsigned by_slots = wave_slots(target) * unit.units / waves;
	const unsigned by_lds = unit.lds_bytes / MAX(lds_bytes, 1);

	return MIN(waves == 1 ? by_slots : MIN(by_slots, unit.barriers), by_lds);
}

/*
 * Only the two ends of the range are tried.  If the largest groups fill more slots, the smallest
 * may still do better by growing until the slots run out, their number staying the same.
 */
unsigned occupancy_with_groups(const Subtarget *target, Bounds group_sizes, uint32_t lds_bytes)
{
	const unsigned units = compute_unit(target).units, slots = wave_slots(target);
	const unsigned small = waves_in_group(target, group_sizes.least);
	const unsigned large = waves_in_group(target, group_sizes.most);
	const unsigned small_groups = resident_groups(target, small, lds_bytes);
	unsigned waves = large * resident_groups(target, large, lds_bytes);

	if (waves < small * small_groups)
		waves = small_groups * MIN(slots * units / small_groups, large);
	return within((unsigned)divide_up(waves, units), 1, slots);
}

/* ---- Scalar registers.  From gfx10 every wave has a full set, and they limit nothing. ---- */

unsigned occupancy_with_sgprs(const Subtarget *target, unsigned count)
{
	if (target->generation >= GFX10)
		return wave_slots(target);
	if (target->generation >= GFX8)
		return within(800 / MAX(count, 1), 7, 10);
	return within(512 / (unsigned)round_up(MAX(count, 1), 8), 5, 10);
}

unsigned addressable_sgprs(const Subtarget *target)
{
	if (subtarget_has(target, FEATURE_sgpr_init_bug))
		return 96;
	if (target->generation >= GFX10)
		return 106;
	return target->generation >= GFX8 ? 102 : 104;
}

/* Each wave's part of the file, in whole allocation units, less what a trap handler keeps. */
static unsigned sgpr_share(const Subtarget *target, unsigned waves)
{
	const bool wide = target->generation >= GFX8;
	const unsigned for_traps = subtarget_has(target, FEATURE_trap_handler) ? 16 : 0;

	return round_down((wide ? 800 : 512) / waves - for_traps, wide ? 16 : 8);
}

Bounds sgprs_for_waves(const Subtarget *target, Bounds waves)
{
	if (target->generation >= GFX10)
		return (Bounds){ 0, 108 };

	const unsigned addressable = addressable_sgprs(target);
	const unsigned allocatable = target->generation >= GFX8 ? 112 : addressable;
	Bounds counts = { 0, MIN(sgpr_share(target, waves.least), allocatable) };

	if (waves.most < wave_slots(target))
		counts.least = MIN(sgpr_share(target, waves.most + 1) + 1, addressable);
	return counts;
}

/* They lie at the end of the share in a fixed order, so using one costs those after it too. */
unsigned special_sgprs(const Subtarget *target, bool uses_flat_scratch)
{
	if (target->generation >= GFX10)
		return 2;
	if (target->generation > GFX6 &&
	    (uses_flat_scratch || subtarget_has(target, FEATURE_architected_flat_scratch)))
		return target->generation >= GFX8 ? 6 : 4;
	return target->xnack ? 4 : 2;
}

/* ---- Vector registers ---- */

typedef struct {
	unsigned size;	   /* counted in registers of this wave size */
	unsigned granule;  /* of allocation */
	unsigned per_wave; /* the most that one wave can have */
} VectorFile;

unsigned addressable_vgprs(const Subtarget *target)
{
	if (subtarget_has(target, FEATURE_1024_addressable_vgprs))
		return target->wave_size == 32 ? 1024 : 512;
	return 256;
}

static VectorFile vector_file(const Subtarget *target, unsigned block_size)
{
	enum { BLOCKS_PER_WAVE = 8 };
	const unsigned scale = 64 / target->wave_size;
	VectorFile file = { 512 * scale, 4 * scale, addressable_vgprs(target) };

	if (subtarget_unifies_vector_files(target))
		return (VectorFile){ 512, 8, 512 };
	if (subtarget_has(target, FEATURE_allocate1_5xvgprs)) {
		file.size = 768 * scale;
		file.granule = 12 * scale;
	} else if (subtarget_has(target, FEATURE_gfx10_3_insts)) {
		file.granule = 8 * scale;
	}
	if (target->generation < GFX10)
		file.size = 256;
	if (block_size) {
		file.granule = block_size;
		file.per_wave = BLOCKS_PER_WAVE * block_size;
	}
	return file;
}

unsigned occupancy_with_vgprs(const Subtarget *target, unsigned block_size, unsigned count)
{
	const VectorFile file = vector_file(target, block_size);

	if (count < file.granule)
		return wave_slots(target);
	return within(file.size / (unsigned)round_up(count, file.granule), 1, wave_slots(target));
}

static unsigned vgpr_share(VectorFile file, unsigned waves)
{
	return round_down(file.size / waves, file.granule);
}

/* The smallest count that leaves no room for more than `waves` waves. */
static unsigned vgprs_to_exclude_more(const Subtarget *target, unsigned block_size, unsigned waves)
{
	const VectorFile file = vector_file(target, block_size);
	const unsigned slots = wave_slots(target);

	waves = MAX(waves, occupancy_with_vgprs(target, block_size, file.per_wave));

	const unsigned share = vgpr_share(file, waves);

	if (waves >= slots || share == vgpr_share(file, slots))
		return 0;
	return MIN(1 + MIN(share - file.granule, vgpr_share(file, waves + 1)), file.per_wave);
}

Bounds vgprs_for_waves(const Subtarget *target, unsigned block_size, Bounds waves)
{
	const VectorFile file = vector_file(target, block_size);

	return (Bounds){ vgprs_to_exclude_more(target, block_size, waves.most),
			 MIN(vgpr_share(file, waves.least), file.per_wave) };
}
