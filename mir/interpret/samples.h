/*
 * The inputs of one run.  Each is a function of the seed and of where it is read from, so two
 * versions of a function see the same world however they go about reading it.
 */
#ifndef MIR_INTERPRET_SAMPLES_H
#define MIR_INTERPRET_SAMPLES_H

#include "mir/function.h"
#include "mir/interpret/value.h"

/* The constants in the code: inputs near them decide comparisons both ways. */
typedef VECTOR(uint64_t) Dictionary;

void dictionary_add_function(Arena *arena, Dictionary *dictionary, const Function *fn);

typedef struct {
	uint64_t seed;
	const Dictionary *dictionary;
	const char *palette; /* the kinds of value to draw from */
	Lanes exec;
	bool lanes_agree; /* every lane of a vector input holds the same */
} Samples;

/* The inputs of run number `run`. */
Samples samples_for_run(uint64_t seed, unsigned run, unsigned wave_size,
			const Dictionary *dictionary);

/* Word number `word` of some array of inputs.  An aligned pair often makes one 64-bit number. */
uint32_t sample_word(const Samples *samples, uint64_t array, uint64_t word);

#endif
