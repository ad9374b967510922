/* Sets of physical registers, as bit sets of HALF_COUNT halves, so that overlaps need no care. */
#ifndef MIR_TARGET_HALVES_H
#define MIR_TARGET_HALVES_H

#include "mir/target/register.h"

static inline unsigned physical_end_half(Reg reg)
{
	return physical_first_half(reg) + physical_half_count(reg);
}

/* The bits of `half`'s word from `half` up to `end`. */
static inline uint64_t halves_in_word(unsigned half, unsigned end)
{
	const unsigned count = end - half;

	return (count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX) << half % 64;
}

static inline void halves_add_range(uint64_t *set, unsigned first, unsigned end)
{
	for (unsigned half = first; half < end; half = (half | 63) + 1)
		set[half / 64] |= halves_in_word(half, end);
}

static inline void halves_add(uint64_t *set, Reg reg)
{
	halves_add_range(set, physical_first_half(reg), physical_end_half(reg));
}

static inline void halves_remove(uint64_t *set, Reg reg)
{
	const unsigned end = physical_end_half(reg);

	for (unsigned half = physical_first_half(reg); half < end; half = (half | 63) + 1)
		set[half / 64] &= ~halves_in_word(half, end);
}

/* Whether the set has any part of the register. */
static inline bool halves_meet(const uint64_t *set, Reg reg)
{
	const unsigned end = physical_end_half(reg);

	for (unsigned half = physical_first_half(reg); half < end; half = (half | 63) + 1)
		if (set[half / 64] & halves_in_word(half, end))
			return true;
	return false;
}

#endif
