/*
 * The registers of one wavefront.
 *
 * Before si-fix-sgpr-copies, a scalar register may be given a vector's value, and then means that
 * value in each lane that was active.  So every cell can hold a word for each lane.  Most hold one
 * that the lanes share, and an instruction whose sources all do is computed once.
 */
#ifndef MIR_INTERPRET_WAVE_H
#define MIR_INTERPRET_WAVE_H

#include "mir/interpret/layout.h"
#include "mir/interpret/samples.h"
#include "mir/interpret/trace.h"

typedef struct Cell Cell;

enum { STORED_BITS = 1 << 13 };

/* What a run does not keep for the next. */
typedef struct {
	Lanes exec;
	Lanes ever_active;
	Lanes exec_before_else;
	bool exec_is_stale;
	uint32_t effect_counts[LANE_LIMIT];
	uint64_t stored[BITSET_WORDS(STORED_BITS)]; /* hashes of the addresses written so far */
} WaveState;

typedef struct {
	Arena *arena;
	const Layout *layout;
	const Samples *samples;
	Cell *cells;
	unsigned size;
	Datum garbage; /* what an undefined register holds */
	WaveState state;
	Trace trace;
} Wave;

/* The layout must be complete. */
void wave_init(Wave *wave, Arena *arena, const Layout *layout);

/* Gives the physical registers their inputs, and begins an empty trace in `scratch`. */
void wave_start(Wave *wave, const Samples *samples, Arena *scratch);

/* What a word of the physical registers holds on entry. */
uint32_t wave_input(const Wave *wave, PhysicalCell cell, unsigned lane);

/* The low 64 bits in `lanes`.  Bits beyond the end of a register are undefined. */
void wave_read(Wave *wave, const Origin *origin, Lanes lanes, Value *value);

/* Writes up to 64 bits.  `value` must cover `lanes`. */
void wave_write(Wave *wave, Place place, Lanes lanes, const Value *value);
void wave_write_uniform(Wave *wave, Place place, Lanes lanes, Datum datum);

/* Makes a place of any width undefined. */
void wave_clobber(Wave *wave, Place place, Lanes lanes);

/* A lane mask.  Where it varies between lanes, each lane's own bit counts. */
Datum wave_read_mask(Wave *wave, const Origin *origin);

/* A mask of the active lanes' bit 0, with `inactive` for the bits of the other lanes. */
Datum wave_gather(const Wave *wave, const Value *value, Datum inactive);

/* In each of `lanes`, that lane's bit of a mask, or else SCC. */
void wave_read_condition(Wave *wave, const Origin *origin, Lanes lanes, Value *value);

/* Writes bit 0 of the active lanes to SCC, a vreg_1 or, as by wave_gather, a mask. */
void wave_write_condition(Wave *wave, Place place, const Value *value, Datum inactive);

/* Goes on with the bits as they are, and notes in the trace which of them were undefined. */
uint64_t wave_guess(Wave *wave, Datum datum, Lanes lanes);

void wave_set_exec(Wave *wave, Datum exec);

/* Takes up what an instruction wrote to EXEC as a register. */
void wave_refresh_exec(Wave *wave);

/* The active lanes; but one if there are none, since scalar instructions still run. */
static inline Lanes wave_lanes(const Wave *wave)
{
	return wave->state.exec ? wave->state.exec : lane_bit(first_lane(wave->samples->exec));
}

#endif
