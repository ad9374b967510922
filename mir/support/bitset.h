/* Sets of small numbers, as arrays of 64-bit words. */
#ifndef MIR_SUPPORT_BITSET_H
#define MIR_SUPPORT_BITSET_H

#include "mir/support/arena.h"

#define BITSET_WORDS(bits) (((bits) + 63) / 64)

static inline uint64_t *bitset_new(Arena *arena, size_t bits)
{
	return ARENA_ARRAY(arena, uint64_t, BITSET_WORDS(bits));
}

static inline bool bitset_has(const uint64_t *set, size_t bit)
{
	return set[bit / 64] >> bit % 64 & 1;
}

static inline void bitset_add(uint64_t *set, size_t bit)
{
	set[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void bitset_remove(uint64_t *set, size_t bit)
{
	set[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

/* The first member from `bit` on, or `bits` if there is none. */
static inline size_t bitset_next(const uint64_t *set, size_t bits, size_t bit)
{
	for (; bit < bits; bit = (bit | 63) + 1) {
		const uint64_t rest = set[bit / 64] >> bit % 64;

		if (rest)
			return bit + (size_t)__builtin_ctzll(rest);
	}
	return bits;
}

#define for_each_bit(bit, set, bits)                                                               \
	for (size_t bit = bitset_next(set, bits, 0); bit < (bits);                                 \
	     bit = bitset_next(set, bits, bit + 1))

#endif
