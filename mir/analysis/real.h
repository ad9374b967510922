/*
 * Positive real numbers with 64 bits of precision.  C's own floating types differ from host to
 * host, and the last bit of a block's frequency can decide a rewrite.
 */
#ifndef MIR_ANALYSIS_REAL_H
#define MIR_ANALYSIS_REAL_H

#include "mir/support/base.h"

__extension__ typedef unsigned __int128 Wide;

/* digits * 2^exponent, with the top bit of `digits` set. */
typedef struct {
	uint64_t digits;
	int exponent;
} Real;

/* value / 2^bits, with halves rounded up. */
static inline Wide rounded_shift(Wide value, int bits)
{
	return (value >> bits) + (value >> (bits - 1) & 1);
}

static inline Real real_rounded(Wide digits, int exponent)
{
	while (digits >> 64) {
		const int excess = 64 - __builtin_clzll((uint64_t)(digits >> 64));

		digits = rounded_shift(digits, excess);
		exponent += excess;
	}

	const int spare = digits ? __builtin_clzll((uint64_t)digits) : 0;

	return (Real){ (uint64_t)digits << spare, exponent - spare };
}

static inline Real real_product(Real a, Real b)
{
	return real_rounded((Wide)a.digits * b.digits, a.exponent + b.exponent);
}

static inline Real real_inverse(Real value)
{
	const Wide one = (Wide)1 << 127;

	assert(value.digits && "zero has no inverse");
	return real_rounded((one + value.digits / 2) / value.digits, -127 - value.exponent);
}

static inline bool real_exceeds(Real a, Real b)
{
	return a.exponent != b.exponent ? a.exponent > b.exponent : a.digits > b.digits;
}

#endif
