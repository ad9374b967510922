/*
 * Questions answered from a few neighbouring instructions.  The distances are llc's: they decide
 * which rewrites happen, and they keep each question at a constant cost.
 */
#ifndef MIR_ANALYSIS_NEARBY_H
#define MIR_ANALYSIS_NEARBY_H

#include "mir/function.h"

enum { EXEC_SEARCH_DISTANCE = 20, EXEC_SEARCH_USES = 10 };

/* False only if `use` follows closely in the same block, with no write of $exec between. */
bool exec_may_change_between(const Instr *definition, const Instr *use);

/* The same for all real uses of `reg`, which `definition` defines. */
bool exec_may_change_before_any_use(const Instr *definition, Reg reg);

typedef enum { NEARBY_UNKNOWN, NEARBY_LIVE, NEARBY_DEAD } NearbyLiveness;

/* Just before `instr`, looking `distance` instructions each way. */
NearbyLiveness physical_liveness_before(const Instr *instr, Reg physical, unsigned distance);

/* Whether any part of the register is among the live-ins. */
bool block_receives(const Block *block, Reg physical);

/* Whether a successor lists $scc among its live-ins. */
bool scc_is_live_out(const Block *block);

#endif
