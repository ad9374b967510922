/* A copy of a known constant becomes a move of it. */
#ifndef PASSES_SHARED_CONSTANT_COPY_H
#define PASSES_SHARED_CONSTANT_COPY_H

#include "passes/pass.h"

/* Whether `instr` puts a known constant in a virtual register, and which. */
bool defined_constant(const Instr *instr, int64_t *value);

/* S_MOV_B64 has a 32-bit literal and zero-extends it.  Other values need S_MOV_B64_IMM_PSEUDO. */
bool fits_scalar_move(const Subtarget *target, int64_t value);

/* `constant` is what the whole of the copy's source register holds. */
bool fold_constant_into_copy(Pass *pass, Instr *copy, int64_t constant);

#endif
