#include "mir/analysis/reserved.h"

#include "mir/function_limits.h"
#include "mir/target/halves.h"

static const uint16_t hardware_registers[] = {
	REG_MODE,
	REG_EXEC,
	REG_M0,
	REG_FLAT_SCR,
	REG_XNACK_MASK,
	REG_SGPR_NULL64,
	REG_LDS_DIRECT,
	REG_ASYNCcnt,
	REG_TENSORcnt,
	/* Values that can only be read */
	REG_SRC_VCCZ,
	REG_SRC_EXECZ,
	REG_SRC_SCC,
	REG_SRC_SHARED_BASE,
	REG_SRC_SHARED_LIMIT,
	REG_SRC_PRIVATE_BASE,
	REG_SRC_PRIVATE_LIMIT,
	REG_SRC_FLAT_SCRATCH_BASE,
	REG_SRC_POPS_EXITING_WAVE_ID,
	/* The trap handler's, besides its temporaries */
	REG_TBA,
	REG_TMA,
};

static void reserve(ReservedRegs *reserved, Reg reg)
{
	if (reg_is_physical(reg))
		halves_add(reserved->halves, reg);
}

/* All of the file from `first` to `last` but its first `budget` registers. */
static void reserve_past(ReservedRegs *reserved, Reg first, Reg last, unsigned budget)
{
	halves_add_range(reserved->halves, physical_first_half(first) + 2 * budget,
			 physical_end_half(last));
}

/* A frame that moves its stack pointer to align it finds its arguments through another register. */
static bool needs_base_pointer(const Function *fn)
{
	if (fn->info.is_entry_function || fn->info.is_chain_function)
		return false;
	if (fn->frame.max_alignment > STACK_ALIGNMENT)
		return true;
	return (ir_attribute(&fn->ir, STR("stackrealign")) ||
		ir_attribute(&fn->ir, STR("alignstack"))) &&
	       !ir_attribute(&fn->ir, STR("no-realign-stack"));
}

static void reserve_set_aside(ReservedRegs *reserved, const Function *fn)
{
	const FunctionInfo *info = &fn->info;

	reserve(reserved, info->scratch_resource);
	reserve(reserved, info->stack_pointer);
	reserve(reserved, info->frame_offset);
	reserve(reserved, info->long_branch_reserved);
	reserve(reserved, info->sgpr_for_exec_copy);
	if (needs_base_pointer(fn))
		reserve(reserved, REG_SGPR34);
	if (function_default_vgpr_for_agpr_copy(fn))
		reserve(reserved, info->vgpr_for_agpr_copy);
	for_each (reg, &info->wwm_reserved)
		reserve(reserved, *reg);
}

ReservedRegs reserved_regs(const Function *fn)
{
	const VectorBudget vectors = function_vector_budget(fn);
	ReservedRegs reserved = {};

	for (size_t i = 0; i < COUNT_OF(hardware_registers); i++)
		reserve(&reserved, hardware_registers[i]);
	reserve_past(&reserved, REG_TTMP0, REG_TTMP15, 0);
	reserve_past(&reserved, REG_SGPR0, REG_SGPR105, function_sgpr_budget(fn));
	reserve_past(&reserved, REG_VGPR0, REG_VGPR1023, vectors.vgprs);
	reserve_past(&reserved, REG_AGPR0, REG_AGPR255, vectors.agprs);
	reserve_set_aside(&reserved, fn);
	return reserved;
}

bool reg_is_reserved(const ReservedRegs *reserved, Reg physical)
{
	return halves_meet(reserved->halves, physical);
}
