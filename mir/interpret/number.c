#include "mir/interpret/number.h"

#include <math.h>

typedef union {
	double number;
	uint64_t bits;
} Double;

typedef union {
	float number;
	uint32_t bits;
} Single;

static uint64_t quiet_bit(Format format)
{
	return UINT64_C(1) << (format_fraction_bits(format) - 1);
}

static int exponent_bias(Format format)
{
	return (int)(format_infinity(format) >> (format_fraction_bits(format) + 1));
}

static double power_of_two(int exponent)
{
	return (Double){ .bits = (uint64_t)(exponent + 1023) << 52 }.number;
}

bool float_is_signalling(Format format, uint64_t bits)
{
	return (bits & low_bits(format.bits - 1)) > format_infinity(format) &&
	       !(bits & quiet_bit(format));
}

static double decode_half(uint64_t bits)
{
	const int exponent = (int)(bits >> 10 & 31);
	const unsigned fraction = bits & 1023;
	double magnitude = fraction ? NAN : INFINITY;

	if (exponent < 31)
		magnitude =
			(fraction + (exponent ? 1024 : 0)) * power_of_two(MAX(exponent, 1) - 25);
	return bits & 0x8000 ? -magnitude : magnitude;
}

double float_decode(Format format, uint64_t bits)
{
	if (format.bits == 64)
		return (Double){ .bits = bits }.number;
	if (format.bits == 16 && format.kind == FORMAT_FLOAT)
		return decode_half(bits);
	return (Single){ .bits = (uint32_t)(bits << (32 - format.bits)) }.number;
}

/* Rounding up carries from the fraction into the exponent by itself. */
static uint64_t encode_narrow(Format format, double number, bool toward_zero)
{
	const int fraction = (int)format_fraction_bits(format), bias = exponent_bias(format);
	const uint64_t sign = signbit(number) ? format_sign_bit(format) : 0;
	const uint64_t magnitude = (Double){ fabs(number) }.bits;
	const int exponent = MAX((int)(magnitude >> 52) - 1023, 1 - bias);

	if (exponent > bias)
		return sign | (format_infinity(format) - (toward_zero && !isinf(number)));

	const double scaled = fabs(number) * power_of_two(fraction - exponent);

	return sign | (((uint64_t)(exponent + bias - 1) << fraction) +
		       (uint64_t)(toward_zero ? scaled : rint(scaled)));
}

uint64_t float_encode(Format format, double number)
{
	if (isnan(number))
		return format_infinity(format) | quiet_bit(format);
	if (format.bits == 64)
		return (Double){ number }.bits;
	if (format.bits == 32)
		return (Single){ (float)number }.bits;
	return encode_narrow(format, number, false);
}

uint64_t half_toward_zero(double number)
{
	const Format half = { FORMAT_FLOAT, 16 };

	return isnan(number) ? float_encode(half, number) : encode_narrow(half, number, true);
}

/*
 * From bit 0: signalling NaN, quiet NaN, -infinity, -normal, -denormal, -0, then +0 to +infinity.
 */
unsigned float_class(Format format, uint64_t bits)
{
	const uint64_t magnitude = bits & low_bits(format.bits - 1);
	const uint64_t infinity = format_infinity(format);
	const unsigned size = (magnitude != 0) + ((bits & infinity) != 0) + (magnitude == infinity);

	if (magnitude > infinity)
		return !float_is_signalling(format, bits);
	return bits & format_sign_bit(format) ? 5 - size : 6 + size;
}
