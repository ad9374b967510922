/* Mending kill flags after a register was given later uses. */
#ifndef PASSES_SHARED_KILLS_H
#define PASSES_SHARED_KILLS_H

#include "passes/pass.h"

/* Unlike reg_clear_kills, keeps the flags that are still true.  `regs` may have repeats. */
void drop_stale_kills(Pass *pass, const RegList *regs);

#endif
