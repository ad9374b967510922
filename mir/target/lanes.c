#include "mir/target/lanes.h"

Subreg class_widest_part_within(RegClass reg_class, LaneMask lanes)
{
	Subreg widest = NO_SUBREG;

	for (Subreg index = 1; index < (Subreg)SUB_COUNT; index++)
		if (!(subreg_lanes(index) & ~lanes) &&
		    (!widest || subreg_bits(index) > subreg_bits(widest)) &&
		    class_with_part(reg_class, index) == reg_class)
			widest = index;
	return widest;
}

/* Whether every member of `whole` has a member of `part` at bit `offset`. */
static bool holds_at(RegClass whole, unsigned offset, RegClass part)
{
	if (!offset && class_includes(part, whole))
		return true;

	const Subreg index = subreg_at(offset, class_bits(part));

	return index && bitset_has(class_sets[class_rows[class_info[whole].held][index]], part);
}

/* Whether some tuple holds a member of `first` and, `distance` bits on, a member of `second`. */
static bool some_tuple_holds(RegClass first, unsigned distance, RegClass second)
{
	/* No tuple is aligned more strictly, so further offsets only repeat the same cases. */
	enum { WIDEST_ALIGNMENT = 128 };

	for (RegClass whole = 1; whole < (RegClass)CLASS_COUNT; whole++) {
		if (!(class_banks(whole) & class_banks(first) & class_banks(second)))
			continue;
		for (unsigned offset = 0; offset < WIDEST_ALIGNMENT; offset += 32)
			if (holds_at(whole, offset, first) &&
			    holds_at(whole, offset + distance, second))
				return true;
	}
	return false;
}

bool class_parts_can_coincide(RegClass a, Subreg part_of_a, RegClass b, Subreg part_of_b)
{
	if (!part_of_a && !part_of_b)
		return class_common(a, b) != NO_CLASS;
	if (!part_of_b)
		return class_with_part_in(a, part_of_a, b) != NO_CLASS;
	if (!part_of_a)
		return class_with_part_in(b, part_of_b, a) != NO_CLASS;
	if (a == b && part_of_a == part_of_b)
		return true;
	if (subreg_bits(part_of_a) != subreg_bits(part_of_b) || !(class_banks(a) & class_banks(b)))
		return false;

	const unsigned in_a = subreg_offset(part_of_a), in_b = subreg_offset(part_of_b);

	return in_a >= in_b ? some_tuple_holds(a, in_a - in_b, b)
			    : some_tuple_holds(b, in_b - in_a, a);
}
