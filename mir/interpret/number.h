/* The formats in which instructions read and write numbers. */
#ifndef MIR_INTERPRET_NUMBER_H
#define MIR_INTERPRET_NUMBER_H

#include "mir/interpret/value.h"

typedef enum : uint8_t {
	FORMAT_NONE,
	FORMAT_BITS,
	FORMAT_UNSIGNED,
	FORMAT_SIGNED,
	FORMAT_CONDITION, /* SCC, or a lane's own bit of a mask */
	FORMAT_FLOAT,
	FORMAT_BRAIN_FLOAT,
} FormatKind;

typedef struct {
	FormatKind kind;
	uint8_t bits;
} Format;

static inline bool format_is_float(Format format)
{
	return format.kind >= FORMAT_FLOAT;
}

static inline uint64_t format_sign_bit(Format format)
{
	assert(format.bits && format.bits <= 64);
	return UINT64_C(1) << (format.bits - 1);
}

static inline unsigned format_fraction_bits(Format format)
{
	if (format.bits == 16)
		return format.kind == FORMAT_BRAIN_FLOAT ? 7 : 10;
	return format.bits == 32 ? 23 : 52;
}

/* The bits of positive infinity, which are also the exponent's mask. */
static inline uint64_t format_infinity(Format format)
{
	return low_bits(format.bits - 1) & ~low_bits(format_fraction_bits(format));
}

/* A denormal becomes the zero of its sign. */
static inline uint64_t float_flushed(Format format, uint64_t bits)
{
	return bits & format_infinity(format) ? bits : bits & format_sign_bit(format);
}

bool float_is_signalling(Format format, uint64_t bits);
double float_decode(Format format, uint64_t bits);

/* Rounds to nearest even.  Every NaN becomes the same one, since no program may rely on which. */
uint64_t float_encode(Format format, double number);
uint64_t half_toward_zero(double number);

/* The bit that stands for the number's class in the mask of V_CMP_CLASS. */
unsigned float_class(Format format, uint64_t bits);

#endif
