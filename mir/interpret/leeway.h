/* Liberties that a compiler may take, and that would blunt the comparison if always allowed. */
#ifndef MIR_INTERPRET_LEEWAY_H
#define MIR_INTERPRET_LEEWAY_H

#include "mir/function.h"

enum {
	INSTR_LOOSE_ROUNDING =
		INSTR_CONTRACT | INSTR_REASSOCIATE | INSTR_ALLOW_RECIPROCAL | INSTR_APPROXIMATE
};

typedef struct {
	/* Instructions with INSTR_LOOSE_ROUNDING were rearranged, so may round otherwise. */
	bool rounding;
	/*
	 * With ADDR64, a buffer descriptor in vector registers is replaced by its base address and
	 * a stock descriptor, so its size and format do not survive.
	 */
	bool descriptor_format;
} Leeway;

Leeway leeway_between(const Function *before, const Function *after);

#endif
