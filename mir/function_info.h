/* What a machine function knows of its IR function, and its machineFunctionInfo. */
#ifndef MIR_FUNCTION_INFO_H
#define MIR_FUNCTION_INFO_H

#include "mir/frame.h"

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

static inline bool is_shader(CallingConvention convention)
{
	return convention >= CONVENTION_VS && convention <= CONVENTION_CS_CHAIN_PRESERVE;
}

typedef struct {
	Str name, value; /* without quotes; the value is empty if there is none */
} Attribute;

typedef struct {
	CallingConvention convention;
	bool returns_half; /* or bfloat: the caller ignores the rest of the register */
	VECTOR(Attribute) attributes;
} IrFunction;

/* The attribute's value, or nullptr if the function lacks it. */
static inline const Str *ir_attribute(const IrFunction *function, Str name)
{
	for_each (attribute, &function->attributes)
		if (str_equal(attribute->name, name))
			return &attribute->value;
	return nullptr;
}

/* The MODE register on entry. */
typedef struct {
	bool ieee, dx10_clamp;
	bool fp32_input_denormals, fp32_output_denormals;
	bool fp64_fp16_input_denormals, fp64_fp16_output_denormals;
} FloatMode;

/* The values that hardware, or a caller, provides on entry. */
typedef enum {
	INPUT_PRIVATE_SEGMENT_BUFFER,
	INPUT_DISPATCH_POINTER,
	INPUT_QUEUE_POINTER,
	INPUT_KERNARG_SEGMENT_POINTER,
	INPUT_DISPATCH_ID,
	INPUT_FLAT_SCRATCH_INIT,
	INPUT_PRIVATE_SEGMENT_SIZE,
	INPUT_FIRST_PRELOADED_ARGUMENT,
	INPUT_WORK_GROUP_X,
	INPUT_WORK_GROUP_Y,
	INPUT_WORK_GROUP_Z,
	INPUT_WORK_GROUP_INFO,
	INPUT_LDS_KERNEL_ID,
	INPUT_PRIVATE_SEGMENT_WAVE_OFFSET,
	INPUT_IMPLICIT_ARGUMENT_POINTER,
	INPUT_IMPLICIT_BUFFER_POINTER,
	INPUT_WORK_ITEM_X,
	INPUT_WORK_ITEM_Y,
	INPUT_WORK_ITEM_Z,
	INPUT_COUNT
} InputKind;

/* Where one of them arrives: in a register or on the stack, perhaps in only some of the bits. */
typedef struct {
	Loc loc;
	Reg reg;
	uint32_t stack_offset, mask;
	bool is_present, in_register, on_stack, has_mask;
} Input;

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
	Input inputs[INPUT_COUNT];
	uint64_t kernel_argument_size, kernel_argument_alignment, dynamic_lds_alignment;
	uint32_t gds_size, stack_argument_bytes;
	uint16_t dispatch_sgprs, dispatch_vgprs;
	uint32_t preloaded_argument_sgprs;
	uint32_t pixel_input_address, pixel_input_enable;
	uint32_t memory_cluster_dwords, address_high_bits, dynamic_vgpr_scratch;
	bool has_spilled_sgprs, has_spilled_vgprs;
	bool returns_void, initializes_whole_wave, is_whole_wave;
} FunctionInfo;

#endif
