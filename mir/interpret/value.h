/* What flows through the interpreter: up to 64 bits in each lane, any of which may be undefined. */
#ifndef MIR_INTERPRET_VALUE_H
#define MIR_INTERPRET_VALUE_H

#include "mir/support/str.h"

enum { LANE_LIMIT = 64 };

/* A set of lanes, as in EXEC. */
typedef uint64_t Lanes;

/* An undefined bit still holds something, as it would in a register, and execution goes by that. */
typedef struct {
	uint64_t bits, undefined;
} Datum;

/* Only the lanes that were asked for are filled in; a uniform value has just the first. */
typedef struct {
	bool uniform;
	bool lanewise; /* it comes from a vector register, so says nothing of other lanes */
	Datum lanes[LANE_LIMIT];
} Value;

static inline unsigned first_lane(Lanes lanes)
{
	return lanes ? (unsigned)__builtin_ctzll(lanes) : 0;
}

static inline Lanes lane_bit(unsigned lane)
{
	return (Lanes)1 << lane;
}

#define for_each_lane(lane, set)                                                                   \
	for (Lanes lane##_rest = (set), lane; lane = first_lane(lane##_rest), lane##_rest;         \
	     lane##_rest &= lane##_rest - 1)

static inline Datum value_at(const Value *value, unsigned lane)
{
	return value->lanes[value->uniform ? 0 : lane];
}

static inline void value_set_uniform(Value *value, Datum datum)
{
	value->uniform = true;
	value->lanewise = false;
	value->lanes[0] = datum;
}

/* Begins a value.  Returns the lanes to fill in: `lanes`, or only lane 0 if it is uniform. */
static inline Lanes value_begin(Value *value, bool uniform, Lanes lanes)
{
	value->uniform = uniform || !lanes;
	value->lanewise = false;
	return value->uniform ? 1 : lanes;
}

static inline uint64_t low_bits(unsigned count)
{
	return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline Datum defined(uint64_t bits)
{
	return (Datum){ bits, 0 };
}

static inline bool datum_equal(Datum a, Datum b)
{
	return a.bits == b.bits && a.undefined == b.undefined;
}

static inline Datum datum_field(Datum datum, unsigned offset, unsigned count)
{
	return (Datum){ datum.bits >> offset & low_bits(count),
			datum.undefined >> offset & low_bits(count) };
}

static inline Datum datum_sign_extend(Datum datum, unsigned count)
{
	return (Datum){ (uint64_t)sign_extend(datum.bits, count),
			(uint64_t)sign_extend(datum.undefined, count) };
}

/* The bits of `chosen` where `mask` is set, and those of `other` elsewhere. */
static inline Datum datum_blend(uint64_t mask, Datum chosen, Datum other)
{
	return (Datum){ (chosen.bits & mask) | (other.bits & ~mask),
			(chosen.undefined & mask) | (other.undefined & ~mask) };
}

static inline Datum datum_insert(Datum into, Datum field, unsigned offset, unsigned count)
{
	assert(offset < 64);
	return datum_blend(low_bits(count) << offset,
			   (Datum){ field.bits << offset, field.undefined << offset }, into);
}

static inline Datum datum_is_nonzero(Datum datum)
{
	return (Datum){ datum.bits != 0, datum.undefined && !(datum.bits & ~datum.undefined) };
}

/* Folds `word` into a digest, every bit of which then depends on all of both. */
static inline uint64_t mix(uint64_t digest, uint64_t word)
{
	const unsigned __int128 product =
		(unsigned __int128)(digest ^ UINT64_C(0x9e3779b97f4a7c15)) *
		UINT64_C(0xd1342543de82ef95);
	const uint64_t stirred = ((uint64_t)(product >> 64) ^ (uint64_t)product) +
				 word * UINT64_C(0xbf58476d1ce4e5b9);
	const uint64_t spread = (stirred ^ stirred >> 32) * UINT64_C(0x94d049bb133111eb);

	return spread ^ spread >> 29;
}

#endif
