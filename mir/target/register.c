#include "mir/target/register.h"

bool physical_find(Str name, Reg *found)
{
	uint16_t number;

	if (!NAME_FIND(register, name, &number))
		return false;
	*found = number;
	return true;
}

Reg physical_at(unsigned first_half, unsigned half_count)
{
	Reg reg = first_half < HALF_COUNT ? register_starting_at[first_half] : NO_REG;

	while (reg && register_info[reg].halves != half_count)
		reg = register_info[reg].same_start;
	return reg;
}

Reg physical_part(Reg reg, Subreg index)
{
	const unsigned offset = subreg_offset(index) / 16, halves = subreg_bits(index) / 16;

	if (!index)
		return reg;
	if (offset + halves > physical_half_count(reg) || halves == physical_half_count(reg))
		return NO_REG;
	return physical_at(physical_first_half(reg) + offset, halves);
}

Subreg subreg_at(unsigned offset, unsigned bits)
{
	if (offset % 16 || bits % 16 || !bits || (offset + bits) / 16 > WIDEST_HALVES)
		return NO_SUBREG;
	return subregister_by_extent[offset / 16][bits / 16];
}

Subreg subreg_compose(Subreg outer, Subreg inner)
{
	if (!outer || !inner)
		return outer ? outer : inner;
	return subreg_at(subreg_offset(outer) + subreg_offset(inner), subreg_bits(inner));
}

static bool runs_contain(RunList list, Reg reg)
{
	for (const Run *run = register_runs + list.start; list.count--; run++)
		if (reg <= run->last)
			return reg >= run->first &&
			       (run->step == 1 || (reg - run->first) % run->step == 0);
	return false;
}

bool class_contains(RegClass reg_class, Reg physical)
{
	return runs_contain(class_info[reg_class].members, physical);
}

bool mask_preserves(RegMask mask, Reg physical)
{
	return runs_contain(mask_members[mask], physical);
}

/* Classes are numbered so that the first of a set of subclasses is the largest. */
static const uint64_t *subclasses(RegClass reg_class)
{
	return class_sets[class_info[reg_class].subclasses];
}

RegClass class_common(RegClass a, RegClass b)
{
	if (a == b)
		return a;
	for (size_t word = 0; word < BITSET_WORDS(CLASS_COUNT); word++) {
		const uint64_t both = subclasses(a)[word] & subclasses(b)[word];

		if (both)
			return (RegClass)(64 * word + (size_t)__builtin_ctzll(both));
	}
	return NO_CLASS;
}

RegClass class_allocatable(RegClass reg_class)
{
	if (class_is_allocatable(reg_class))
		return reg_class;
	for_each_bit (candidate, subclasses(reg_class), CLASS_COUNT)
		if (class_is_allocatable((RegClass)candidate))
			return (RegClass)candidate;
	return NO_CLASS;
}

RegClass class_with_part_in(RegClass whole, Subreg index, RegClass part)
{
	for_each_bit (candidate, subclasses(whole), CLASS_COUNT)
		if (bitset_has(class_sets[class_rows[class_info[candidate].held][index]], part))
			return (RegClass)candidate;
	return NO_CLASS;
}

#define TUPLES(bits, scalar)                                                                       \
	[(bits) / 32] = { { CLASS_VReg_##bits, CLASS_VReg_##bits##_Align2 },                       \
			  { CLASS_AReg_##bits, CLASS_AReg_##bits##_Align2 },                       \
			  { CLASS_AV_##bits, CLASS_AV_##bits##_Align2 },                           \
			  { CLASS_##scalar##_##bits, CLASS_##scalar##_##bits } }

/* By dwords, then bank, then alignment.  Row 0 holds the 16-bit classes. */
static const RegClass general_classes[][BANK_SGPR][2] = {
	{ { CLASS_VGPR_16, CLASS_VGPR_16 },
	  { CLASS_AGPR_LO16, CLASS_AGPR_LO16 },
	  { NO_CLASS },
	  { CLASS_SReg_32, CLASS_SReg_32 } },
	{ { CLASS_VGPR_32, CLASS_VGPR_32 },
	  { CLASS_AGPR_32, CLASS_AGPR_32 },
	  { CLASS_AV_32, CLASS_AV_32 },
	  { CLASS_SReg_32, CLASS_SReg_32 } },
	TUPLES(64, SReg),
	TUPLES(96, SGPR),
	TUPLES(128, SGPR),
	TUPLES(160, SGPR),
	TUPLES(192, SGPR),
	TUPLES(224, SGPR),
	TUPLES(256, SGPR),
	TUPLES(288, SGPR),
	TUPLES(320, SGPR),
	TUPLES(352, SGPR),
	TUPLES(384, SGPR),
	TUPLES(512, SGPR),
	TUPLES(1024, SGPR),
};

RegClass class_for_width(Bank bank, unsigned bits, bool aligned)
{
	if (bits == 1)
		return bank == BANK_VGPR ? CLASS_VReg_1 : NO_CLASS;
	if ((bits != 16 && bits % 32) || !bits || bits / 32 >= COUNT_OF(general_classes))
		return NO_CLASS;
	return general_classes[bits / 32][bank - 1][aligned];
}
