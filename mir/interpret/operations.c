/* Expands operations.def into a table and two switches, after the helpers that its rows call. */
#include "mir/interpret/operations.h"

#include <math.h>

constexpr Format SINGLE = { FORMAT_FLOAT, 32 };

/* ---- Integers ---- */

static Wide product(Wide a, Wide b)
{
	return (Wide)((unsigned __int128)a * (unsigned __int128)b);
}

static int count_ones(Wide bits)
{
	return __builtin_popcountll((uint64_t)bits);
}

static Wide by_truth_table(Wide a, Wide b, Wide c, Wide table)
{
	Wide result = 0;

	for (unsigned row = 0; row < 8; row++)
		if (table >> row & 1)
			result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
	return result;
}

static Wide bit_field(const Arguments *in, unsigned offset, unsigned width)
{
	const uint64_t field = (uint64_t)(in->integers[0] >> offset) & low_bits(width);

	if (width && in->format.kind == FORMAT_SIGNED)
		return sign_extend(field, MIN(width, 64));
	return field;
}

static Wide reversed_bits(const Arguments *in)
{
	uint64_t result = 0;

	for (unsigned bit = 0; bit < in->format.bits; bit++)
		result = result << 1 | (uint64_t)(in->integers[0] >> bit & 1);
	return result;
}

/* Selectors 0 to 7 take a byte, 8 to 11 the sign of a half, 12 zeros and the rest ones. */
static Wide permuted_bytes(Wide bytes, Wide selectors)
{
	Wide result = 0;

	for (unsigned at = 0; at < 32; at += 8) {
		const unsigned selector = selectors >> at & 255;
		Wide byte = selector == 12 ? 0 : -1;

		if (selector < 8)
			byte = bytes >> 8 * selector;
		else if (selector < 12)
			byte = -(bytes >> (16 * (selector - 8) + 15) & 1);
		result |= (byte & 255) << at;
	}
	return result;
}

/* How many bits at the top are zero or, in a signed number, repeat the sign.  -1 if all do. */
static Wide leading_bits(const Arguments *in)
{
	const uint64_t bits = (uint64_t)(in->integers[0] < 0 ? ~in->integers[0] : in->integers[0]);

	return bits ? __builtin_clzll(bits) - (64 - in->format.bits) : -1;
}

static Wide whole_quads(Wide lanes)
{
	return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & UINT64_MAX / 15) * 15;
}

static Wide saturated(const Arguments *in, double number)
{
	const bool is_signed = in->result.kind == FORMAT_SIGNED;
	const double highest = (double)low_bits(in->result.bits - is_signed);

	if (isnan(number))
		return 0;
	return (int64_t)fmax(is_signed ? -highest - 1 : 0, fmin(number, highest));
}

static unsigned ordering(const Arguments *in)
{
	const double x = in->reals[0], y = in->reals[1];

	if (!format_is_float(in->format))
		return (in->integers[0] >= in->integers[1]) + (in->integers[0] > in->integers[1]);
	return isunordered(x, y) ? 3 : (x >= y) + (x > y);
}

/* ---- Real numbers ---- */

static double rounded(Format format, double number)
{
	return float_decode(format, float_flushed(format, float_encode(format, number)));
}

static double fused(const Arguments *in, double x, double y, double z)
{
	return in->format.bits == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
}

/* Direct3D 9 wants zero times anything to be zero. */
static double legacy_product(double x, double y)
{
	return x == 0 || y == 0 ? 0 : x * y;
}

/* Unlike fmin, this puts -0 below +0. */
static double least(const Arguments *in, double x, double y)
{
	if (in->signalled)
		return NAN;
	return isnan(y) || x < y || (x == y && signbit(x)) ? x : y;
}

static double greatest(const Arguments *in, double x, double y)
{
	return -least(in, -x, -y);
}

static double median(const Arguments *in, double x, double y, double z)
{
	if (isunordered(x, y) || isnan(z))
		return least(in, least(in, x, y), z);
	return greatest(in, least(in, x, y), least(in, greatest(in, x, y), z));
}

/* ---- The rows ---- */

#define BITWISE(stem, ...) INTEGER_ROW(BITWISE, stem, __VA_ARGS__)
#define CARRYING(stem, ...) INTEGER_ROW(CARRYING, stem, __VA_ARGS__)
#define CHOOSING(stem, ...) INTEGER_ROW(CHOOSING, stem, __VA_ARGS__)
#define INTEGER(stem, ...) INTEGER_ROW(INTEGER, stem, __VA_ARGS__)
#define REAL(stem, ...) REAL_ROW(REAL, stem, __VA_ARGS__)
#define FLUSHING(stem, ...) REAL_ROW(FLUSHING, stem, __VA_ARGS__)
#define REAL_ROW INTEGER_ROW

#define INTEGER_ROW(family, stem, signature, result) ROW_##family##_##stem,
enum {
#include "mir/interpret/operations.def"
};
#undef INTEGER_ROW

#define INTEGER_ROW(family, stem, signature, result) { #stem, signature, FAMILY_##family },
static const Operation operations[] = {
#include "mir/interpret/operations.def"
};
#undef INTEGER_ROW
#undef REAL_ROW

const Operation *operation_find(Str stem, bool real)
{
	if (!stem.size || stem.size >= sizeof operations[0].stem)
		return nullptr;
	for (const Operation *row = operations; row < operations + COUNT_OF(operations); row++)
		if (row->stem[0] == stem.data[0] && !row->stem[stem.size] &&
		    operation_is_real(row) == real && str_equal(str_of(row->stem), stem))
			return row;
	return nullptr;
}

/* The hardware takes a count modulo the width. */
#define COUNT(count) ((unsigned)(count) & (in->format.bits - 1))
#define CASE(family, stem, signature, result)                                                      \
	case ROW_##family##_##stem:                                                                \
		return (result);
#define NO_CASE(...)

/* Rows that are spelled differently may well compute the same. */
/* NOLINTBEGIN(bugprone-branch-clone) */
Wide operation_integer(const Operation *operation, const Arguments *in)
{
	const Wide a = in->integers[0], b = in->integers[1], c = in->integers[2];
	const double x = in->reals[0], y = in->reals[1];

	switch (operation - operations) {
#define INTEGER_ROW CASE
#define REAL_ROW NO_CASE
#include "mir/interpret/operations.def"
#undef INTEGER_ROW
#undef REAL_ROW
	default:
		return 0;
	}
}

double operation_real(const Operation *operation, const Arguments *in)
{
	const int64_t a = (int64_t)in->integers[0], b = (int64_t)in->integers[1];
	const double x = in->reals[0], y = in->reals[1], z = in->reals[2];

	switch (operation - operations) {
#define INTEGER_ROW NO_CASE
#define REAL_ROW CASE
#include "mir/interpret/operations.def"
	default:
		return 0;
	}
}
/* NOLINTEND(bugprone-branch-clone) */
