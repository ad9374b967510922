/* Instructions that only move a value, and the constants that registers hold through them. */
#ifndef PASSES_SHARED_MOVES_H
#define PASSES_SHARED_MOVES_H

#include "mir/edit.h"

/* How many copies a search follows.  Unreachable code may copy in a circle. */
enum { CHAIN_LIMIT = 1000 };

/* What a COPY, S_MOV, V_MOV or V_ACCVGPR_* moves unchanged; nullptr for any other instruction. */
const Operand *moved_value(const Instr *instr);

/* Part `subreg` of a constant of up to 64 bits, sign-extended.  False if it has no such part. */
bool constant_part(int64_t whole, Subreg subreg, int64_t *part);

/* The value of an immediate, or of a virtual register that a move of an immediate defines. */
bool operand_constant(const Function *fn, const Operand *operand, int64_t *value);

/* The move that can put a constant or a register in `result`; COPY if none can. */
Opcode move_opcode_for(RegClass result);

/* The general class of `bank` that is as wide as `reg_class`. */
RegClass class_in_bank(const Subtarget *target, RegClass reg_class, Bank bank);

/* The register that `reg` repeats through COPY and SUBREG_TO_REG, whatever parts they take. */
Reg look_through_copies(const Function *fn, Reg reg);

#endif
