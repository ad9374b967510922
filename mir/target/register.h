/* Physical registers, subregister indices, register classes and call-preserved masks. */
#ifndef MIR_TARGET_REGISTER_H
#define MIR_TARGET_REGISTER_H

#include "mir/target/tables.h"

typedef uint32_t Reg;	   /* NO_REG, a physical REG_*, or a virtual register */
typedef uint16_t Subreg;   /* SUB_*, or NO_SUBREG for the whole register */
typedef uint16_t RegClass; /* CLASS_*, or NO_CLASS */
typedef uint16_t RegMask;  /* MASK_* */
/* Two bits for each 32-bit part, of which the high half has the lower. */
typedef uint64_t LaneMask;

enum { NO_REG = 0, NO_SUBREG = 0, NO_CLASS = 0 };

constexpr LaneMask ALL_LANES = UINT64_MAX;
constexpr Reg VIRTUAL_REG_BIT = 1U << 31;

/* The register files that a class draws on.  AV classes have two. */
typedef enum { BANK_VGPR = 1, BANK_AGPR = 2, BANK_SGPR = 4, BANK_AV = BANK_VGPR | BANK_AGPR } Bank;

static inline bool reg_is_virtual(Reg reg)
{
	return reg & VIRTUAL_REG_BIT;
}

static inline bool reg_is_physical(Reg reg)
{
	return reg != NO_REG && !reg_is_virtual(reg);
}

static inline Reg virtual_reg(uint32_t number)
{
	return number | VIRTUAL_REG_BIT;
}

static inline uint32_t reg_number(Reg virtual)
{
	return virtual & ~VIRTUAL_REG_BIT;
}

/* ---- Physical registers.  Names are as MIR spells them, without the `$`. ---- */

static inline Str physical_name(Reg reg)
{
	return name_str(register_names[reg]);
}

bool physical_find(Str name, Reg *found);

static inline Str physical_nearest(Str name)
{
	return name_nearest(register_names, REG_COUNT, name);
}

/* The register covers halves [first, first + count) of a line of HALF_COUNT. */
static inline unsigned physical_first_half(Reg reg)
{
	return register_info[reg].start;
}

static inline unsigned physical_half_count(Reg reg)
{
	return register_info[reg].halves;
}

/* The register that covers exactly these halves, or NO_REG. */
Reg physical_at(unsigned first_half, unsigned half_count);

/* The class that stands for the register where one is needed; NO_CLASS for $mode and the like. */
static inline RegClass physical_class(Reg reg)
{
	return register_info[reg].base_class;
}

/* Whether every read gives the same value, as for $sgpr_null and the apertures. */
static inline bool physical_is_constant(Reg reg)
{
	return register_info[reg].constant;
}

/* NO_REG if the register has no such part.  NO_SUBREG gives the register. */
Reg physical_part(Reg reg, Subreg index);

/* Whether `part` is `whole` or lies within it. */
static inline bool physical_contains(Reg whole, Reg part)
{
	const RegisterInfo *outer = &register_info[whole], *inner = &register_info[part];

	return outer->start <= inner->start &&
	       inner->start + inner->halves <= outer->start + outer->halves;
}

/* A virtual register overlaps only itself. */
static inline bool regs_overlap(Reg a, Reg b)
{
	if (!reg_is_physical(a) || !reg_is_physical(b))
		return a == b;
	return register_info[a].start < register_info[b].start + register_info[b].halves &&
	       register_info[b].start < register_info[a].start + register_info[a].halves;
}

/* ---- Subregister indices ---- */

static inline Str subreg_name(Subreg index)
{
	return name_str(subregister_names[index]);
}

static inline bool subreg_find(Str name, Subreg *found)
{
	return NAME_FIND(subregister, name, found);
}

static inline Str subreg_nearest(Str name)
{
	return name_nearest(subregister_names, SUB_COUNT, name);
}

static inline unsigned subreg_bits(Subreg index)
{
	return subregister_info[index].bits;
}

static inline unsigned subreg_offset(Subreg index)
{
	return subregister_info[index].offset;
}

static inline LaneMask subreg_lanes(Subreg index)
{
	return index ? subregister_info[index].lanes : ALL_LANES;
}

/* The index of `bits` bits from bit `offset`, or NO_SUBREG if there is none. */
Subreg subreg_at(unsigned offset, unsigned bits);

/* Part `inner` of part `outer`, as one index. */
Subreg subreg_compose(Subreg outer, Subreg inner);

/* ---- Classes.  Every question about NO_CLASS answers no, zero or NO_CLASS. ---- */

static inline Str class_name(RegClass reg_class)
{
	return name_str(class_names[reg_class]);
}

static inline bool class_find(Str name, RegClass *found)
{
	return NAME_FIND(class, name, found);
}

static inline Str class_nearest(Str name)
{
	return name_nearest(class_names, CLASS_COUNT, name);
}

static inline unsigned class_bits(RegClass reg_class)
{
	return class_info[reg_class].bits;
}

static inline LaneMask class_lanes(RegClass reg_class)
{
	return class_info[reg_class].lanes;
}

static inline bool class_is_allocatable(RegClass reg_class)
{
	return class_info[reg_class].allocatable;
}

static inline Bank class_banks(RegClass reg_class)
{
	return (Bank)class_info[reg_class].banks;
}

static inline bool class_is_sgpr(RegClass reg_class)
{
	return class_banks(reg_class) == BANK_SGPR;
}

static inline bool class_is_vgpr(RegClass reg_class)
{
	return class_banks(reg_class) == BANK_VGPR;
}

static inline bool class_is_agpr(RegClass reg_class)
{
	return class_banks(reg_class) == BANK_AGPR;
}

static inline bool class_is_av(RegClass reg_class)
{
	return class_banks(reg_class) == BANK_AV;
}

static inline bool class_has_vector_registers(RegClass reg_class)
{
	return class_banks(reg_class) & BANK_AV;
}

bool class_contains(RegClass reg_class, Reg physical);

/* Whether `inner` is `outer` or one of its subclasses. */
static inline bool class_includes(RegClass outer, RegClass inner)
{
	return bitset_has(class_sets[class_info[outer].subclasses], inner);
}

/* The largest class within both. */
RegClass class_common(RegClass a, RegClass b);

/* The class itself if allocatable, else its largest subclass that is. */
RegClass class_allocatable(RegClass reg_class);

/* The largest subclass whose members all have part `index`. */
static inline RegClass class_with_part(RegClass reg_class, Subreg index)
{
	return index ? class_rows[class_info[reg_class].narrowed][index] : reg_class;
}

/* The class of part `index` of the members. */
static inline RegClass class_of_part(RegClass reg_class, Subreg index)
{
	return index ? class_rows[class_info[reg_class].parts][index] : reg_class;
}

/* The largest subclass of `whole` whose members all have their part `index` in `part`. */
RegClass class_with_part_in(RegClass whole, Subreg index, RegClass part);

/*
 * The general class of one bank, or of BANK_AV, that is `bits` wide.  `aligned` asks for vector
 * tuples that start at an even register.
 */
RegClass class_for_width(Bank bank, unsigned bits, bool aligned);

/* ---- The registers that a call preserves ---- */

static inline Str mask_name(RegMask mask)
{
	return name_str(mask_names[mask]);
}

static inline bool mask_find(Str name, RegMask *found)
{
	return NAME_FIND(mask, name, found);
}

bool mask_preserves(RegMask mask, Reg physical);

#endif
