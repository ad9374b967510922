/* An arithmetic instruction, with its encoding taken apart once for all the runs. */
#ifndef MIR_INTERPRET_COMPUTATION_H
#define MIR_INTERPRET_COMPUTATION_H

#include "mir/interpret/leeway.h"
#include "mir/interpret/meaning.h"
#include "mir/interpret/wave.h"

/* A number is cut from what is read, extended, cut to its format, and given abs and neg. */
typedef struct {
	Origin origin;
	Format format;
	uint8_t offsets[2]; /* of each element of a packed pair */
	uint8_t field_bits;
	bool sign_extends, absolute, negated[2];
	bool is_pair;
	bool steers; /* it picks the bits that a bitwise operation moves */
} SourceOperand;

/* What becomes of the bits of the destination that lie outside the result. */
typedef enum : uint8_t { REST_ZERO, REST_SIGN, REST_KEPT, REST_UNDEFINED } Rest;

typedef struct {
	const Instr *instr;
	const Operation *operation; /* nullptr for an unknown function */
	uint64_t identity;	    /* of that function */
	SourceOperand sources[SOURCE_LIMIT];
	uint8_t source_count;
	bool commutes;
	bool rounds_loosely; /* see Leeway */

	Format type, result; /* as in Arguments */
	uint8_t condition;
	bool is_pair;
	bool clamps;
	bool flushes_inputs, flushes_result, heeds_signals, clamps_nan, ignores_zero_sign;
	double scale; /* omod */

	Place destination;
	uint8_t offset, bits; /* where the result goes */
	Rest rest;
	Origin kept;	/* for REST_KEPT, and for lanes that DPP skips */
	Place flags[3]; /* these get the carry, SCC or comparison */
	uint8_t flag_count;
	ExecUse exec_use;
} Computation;

/* nullptr if the instruction is not arithmetic on up to 64 bits within each lane. */
const Computation *computation_decode(Arena *arena, const Layout *layout, const Instr *instr,
				      const Meaning *meaning, Leeway leeway);

void computation_run(Wave *wave, const Computation *computation);

#endif
