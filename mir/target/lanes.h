/* Lane masks: the 16-bit pieces of a register that an operand touches, or that hold a value. */
#ifndef MIR_TARGET_LANES_H
#define MIR_TARGET_LANES_H

#include "mir/target/register.h"

/* How many 32-bit registers hold some of the lanes. */
static inline unsigned lanes_dword_count(LaneMask lanes)
{
	return (unsigned)__builtin_popcountll((lanes | lanes >> 1) & UINT64_C(0x5555555555555555));
}

/* Renames `lanes` of part `index` to lanes of the whole register. */
static inline LaneMask lanes_in_whole(Subreg index, LaneMask lanes)
{
	return lanes << __builtin_ctzll(subreg_lanes(index)) & subreg_lanes(index);
}

/* The inverse.  Lanes outside the part are dropped. */
static inline LaneMask lanes_in_part(Subreg index, LaneMask lanes)
{
	return (lanes & subreg_lanes(index)) >> __builtin_ctzll(subreg_lanes(index));
}

static inline bool class_has_disjoint_parts(RegClass reg_class)
{
	return class_info[reg_class].has_disjoint_parts;
}

static inline bool class_is_covered_by_parts(RegClass reg_class)
{
	return class_info[reg_class].covered_by_parts;
}

/*
 * The widest part that every member of the class has and that lies within `lanes`, or NO_SUBREG.
 * Taking such parts one after another covers a mask.
 */
Subreg class_widest_part_within(RegClass reg_class, LaneMask lanes);

/*
 * Whether a register of class `a` and one of class `b` can be placed so that the two parts are the
 * same physical register, which makes a copy between them free.
 */
bool class_parts_can_coincide(RegClass a, Subreg part_of_a, RegClass b, Subreg part_of_b);

#endif
