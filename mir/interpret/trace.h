/* What the world sees of one run: its stores, calls, returns and other effects, lane by lane. */
#ifndef MIR_INTERPRET_TRACE_H
#define MIR_INTERPRET_TRACE_H

#include "mir/function.h"
#include "mir/interpret/value.h"

/* Up to 64 bits of one operand of an effect. */
typedef struct {
	const Operand *operand; /* nullptr for an address that several operands add up to */
	uint16_t offset, bits;
	Datum shared;
	const Datum *lanes; /* nullptr if all have `shared` */
} Observation;

static inline Datum observation_at(const Observation *observation, unsigned lane)
{
	return observation->lanes ? observation->lanes[lane] : observation->shared;
}

/* What stands for `expected` in `found`.  A boolean may have become a lane's own bit of a mask. */
static inline Datum counterpart_at(const Observation *expected, const Observation *found,
				   unsigned lane)
{
	const Datum datum = observation_at(found, lane);

	return expected->bits < found->bits && expected->bits == 1 ? datum_field(datum, lane, 1)
								   : datum;
}

typedef struct {
	const Instr *instr;
	uint64_t identity;
	Lanes lanes;
	uint32_t first_observation, observation_count;
} Effect;

/* Up to 64 bits of a register that an instruction wrote, in the lane that is being watched. */
typedef struct {
	const Operand *operand;
	uint16_t offset;
	uint32_t effects_so_far;
	Datum datum;
} Result;

typedef struct {
	Arena *arena;
	VECTOR(Effect) effects;
	VECTOR(Observation) observations;
	VECTOR(Result) results;
	uint64_t steps, work;
	bool finished;
	/* A digest of the undefined bits that steered the run, as an address or a branch. */
	uint64_t guesses;
	/* Whether a scalar register was given lanes that differ. */
	bool scalars_varied;
	/* How often one lane was taken to stand for others that differ from it. */
	uint64_t first_lane_picks;
} Trace;

/* The first thing that one lane saw differently.  An effect is nullptr if that run had no more. */
typedef struct {
	unsigned lane;
	const Effect *before, *after;
	const Observation *expected, *found; /* nullptr if the effects are of different kinds */
} Mismatch;

typedef enum { TRACES_SAY_NOTHING, TRACES_MATCH, TRACES_DIFFER } TraceMatch;

/* A trace that was cut short is compared as far as it goes. */
TraceMatch match_traces(const Trace *before, const Trace *after, Mismatch *mismatch);

#endif
