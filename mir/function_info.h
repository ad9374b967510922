/* What a machine function knows of its IR function, and its machineFunctionInfo. */
#ifndef MIR_FUNCTION_INFO_H
#define MIR_FUNCTION_INFO_H

#include "mir/support/vector.h"
#include "mir/target/register.h"

typedef enum {
	CONVENTION_C, /* and every other that amdgcn treats like it */
	CONVENTION_KERNEL,
	CONVENTION_VS,
	CONVENTION_LS,
	CONVENTION_HS,
	CONVENTION_ES,
	CONVENTION_GS,
	CONVENTION_PS,
	CONVENTION_CS,
	CONVENTION_CS_CHAIN,
	CONVENTION_CS_CHAIN_PRESERVE,
	CONVENTION_GFX,
	CONVENTION_GFX_WHOLE_WAVE,
} CallingConvention;

typedef struct {
	Str name, value; /* without quotes; the value is empty if there is none */
} Attribute;

typedef struct {
	CallingConvention convention;
	VECTOR(Attribute) attributes;
} IrFunction;

/* The attribute's value, or NULL if the function lacks it. */
static inline const Str *ir_attribute(const IrFunction *function, Str name)
{
	for_each (attribute, &function->attributes)
		if (str_equal(attribute->name, name))
			return &attribute->value;
	return NULL;
}

/* The MODE register on entry. */
typedef struct {
	bool ieee, dx10_clamp;
	bool fp32_input_denormals, fp32_output_denormals;
	bool fp64_fp16_input_denormals, fp64_fp16_output_denormals;
} FloatMode;

typedef VECTOR(Reg) RegList;

typedef struct {
	uint32_t lds_size;
	uint32_t occupancy;
	uint32_t preloaded_sgprs; /* the user and system SGPRs that argumentInfo lists */
	uint32_t dynamic_vgpr_block_size;
	bool is_entry_function, is_chain_function;
	bool no_signed_zeros;
	bool memory_bound, wave_limiter;
	Reg scratch_resource, frame_offset, stack_pointer;
	Reg vgpr_for_agpr_copy, sgpr_for_exec_copy, long_branch_reserved;
	RegList wwm_reserved, spill_physical_vgprs;
	FloatMode mode;
} FunctionInfo;

#endif
