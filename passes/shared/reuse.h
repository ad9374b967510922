/* Letting one virtual register take the place of another that holds the same value. */
#ifndef PASSES_SHARED_REUSE_H
#define PASSES_SHARED_REUSE_H

#include "passes/pass.h"

/* The same opcode and operands, but for the names of virtual results. */
bool instrs_compute_alike(const Instr *a, const Instr *b);

/* Of two that compute alike: APPLIED if `earlier` is given every value that `later` is. */
Verdict check_as_defined(Pass *pass, const Instr *earlier, const Instr *later);

/* Whether `kept` can be narrowed to the class, bank and type of `other`. */
bool reg_can_stand_for(const Function *fn, Reg kept, Reg other);

/* These two need reg_can_stand_for.  The second also hands `kept` every mention of `other`. */
void reg_narrow_like(Function *fn, Reg kept, Reg other);
void reg_take_over(Function *fn, Reg kept, Reg other);

/* DECLINE, for two registers that fail reg_can_stand_for. */
Verdict decline_unlike_regs(Pass *pass, Reg kept, Reg other);

#endif
