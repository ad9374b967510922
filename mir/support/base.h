/* Standard types and the few macros that every file uses. */
#ifndef MIR_SUPPORT_BASE_H
#define MIR_SUPPORT_BASE_H

#include "mir/support/compiler.h"

#include <assert.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define unlikely(condition) __builtin_expect(!!(condition), 0)

#define MIRRUN_VERSION "0.1.0"

static inline bool fits_signed(int64_t value, unsigned bits)
{
	return bits >= 64 ||
	       (value >= -(INT64_C(1) << (bits - 1)) && value < (INT64_C(1) << (bits - 1)));
}

static inline bool fits_unsigned(int64_t value, unsigned bits)
{
	return bits >= 64 || (uint64_t)value >> bits == 0;
}

/* The low `bits` bits of `value`, read as a signed number. */
static inline int64_t sign_extend(uint64_t value, unsigned bits)
{
	return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint32_t reverse_bits(uint32_t word)
{
	uint32_t reversed = 0;

	for (unsigned bit = 0; bit < 32; bit++)
		reversed = reversed << 1 | (word >> bit & 1);
	return reversed;
}

static inline bool is_power_of_two(uint64_t value)
{
	return value && !(value & (value - 1));
}

/* For qsort. */
static inline int compare_uint32(const void *a, const void *b)
{
	const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;

	return (left > right) - (left < right);
}

static inline uint64_t divide_up(uint64_t value, uint64_t divisor)
{
	return (value + divisor - 1) / divisor;
}

static inline uint64_t round_up(uint64_t value, uint64_t multiple)
{
	return divide_up(value, multiple) * multiple;
}

#endif
