/*
 * What a function's attributes ask for, and the registers that it may then use.  A request that
 * the processor cannot meet counts as not made, as in llc.
 */
#ifndef MIR_FUNCTION_LIMITS_H
#define MIR_FUNCTION_LIMITS_H

#include "mir/function.h"
#include "mir/target/limits.h"

/* ---- These read only `fn->ir` and `fn->target` ---- */

/* The value of a numeric attribute, or `usual` if the function lacks it. */
uint32_t function_number_attribute(const Function *fn, Str name, uint32_t usual);

/* From "amdgpu-lds-size". */
uint32_t function_declared_lds_bytes(const Function *fn);

/* From "amdgpu-dynamic-vgpr-block-size". */
uint32_t function_declared_vgpr_block_size(const Function *fn);

/* `total` is the size of a unified file's share, and else equals `vgprs`. */
typedef struct {
	unsigned total, vgprs, agprs;
} VectorBudget;

VectorBudget function_vector_budget(const Function *fn);

/* The VGPR that gfx908 sets aside for copies between AGPRs.  NO_REG on other processors. */
Reg function_default_vgpr_for_agpr_copy(const Function *fn);

/* The `occupancy` of a function that has no machineFunctionInfo. */
unsigned function_initial_occupancy(const Function *fn);

/* ---- These read `fn->info` too ---- */

/* The `occupancy` of a machineFunctionInfo that leaves it out. */
unsigned function_default_occupancy(const Function *fn);

/* How many SGPRs, from $sgpr0 on, the function may allocate. */
unsigned function_sgpr_budget(const Function *fn);

/* The fewest waves that passes may leave it with for the sake of faster memory access. */
unsigned function_least_occupancy(const Function *fn);

#endif
