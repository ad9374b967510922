/*
 * Moves scalar computations to the vector unit.  Once a result is in a VGPR, each scalar
 * instruction that reads it must move as well, or read it back from a lane.  The function is valid
 * again only after valu_finish.
 */
#ifndef PASSES_SHARED_VALU_H
#define PASSES_SHARED_VALU_H

#include "passes/pass.h"

typedef struct ValuMove ValuMove;

ValuMove *valu_begin(Pass *pass);

/* Instructions move in the order in which they are queued. */
void valu_queue(ValuMove *move, Instr *instr);

/* Moves what is queued and all that depends on it.  It may erase instructions and split blocks. */
void valu_drain(ValuMove *move);

/* Settles the operands of everything that any drain has touched. */
void valu_finish(ValuMove *move);

/* Makes a COPY into a physical SGPR read the first lane of its vector source. */
void copy_from_first_lane(Instr *copy);

/* Sets $scc if any active lane of `mask` is set. */
void build_scc_from_mask(Cursor cursor, Operand mask);

/* Defines `mask` as all lanes if $scc is set, and else as none. */
Instr *build_mask_from_scc(Cursor cursor, Reg mask);

#endif
