/*
 * A waterfall loop gives scalar operands to an instruction whose lanes may disagree about them.
 * Each round takes the values of the first lane that is left, and runs for all lanes that share
 * them.
 */
#ifndef PASSES_SHARED_WATERFALL_H
#define PASSES_SHARED_WATERFALL_H

#include "passes/pass.h"

typedef struct {
	Instr *first, *instr, *last; /* the loop's body, in one block, and the instruction in it */
	const Operand *operands[2];  /* of `instr`, now in vector registers */
	unsigned operand_count;
} Waterfall;

/* The block keeps what precedes the body.  Three new ones follow it: test, body and the rest. */
void build_waterfall(Pass *pass, const Waterfall *loop);

#endif
