/* An IR function that has no document still gets a machine function: an empty one. */
#include "mir/function_limits.h"
#include "mir/text/ir/layout.h"
#include "mir/text/load/steps.h"

static bool flag_attribute(const Function *fn, Str name, bool usual)
{
	const Str *value = ir_attribute(&fn->ir, name);

	return value && value->size ? str_equal(*value, STR("true")) : usual;
}

/* The attribute is "OUTPUT[,INPUT]". */
static void read_denormal_mode(const Str *attribute, bool *input, bool *output)
{
	if (!attribute)
		return;

	Str rest = *attribute;

	*output = !str_equal(str_split(&rest, ','), STR("preserve-sign"));
	*input = rest.size ? !str_equal(rest, STR("preserve-sign")) : *output;
}

static void imply_mode(const Function *fn, FloatMode *mode)
{
	const Str *general = ir_attribute(&fn->ir, STR("denormal-fp-math"));
	const Str *single = ir_attribute(&fn->ir, STR("denormal-fp-math-f32"));

	mode->ieee = flag_attribute(fn, STR("amdgpu-ieee"), !is_shader(fn->ir.convention));
	mode->dx10_clamp = flag_attribute(fn, STR("amdgpu-dx10-clamp"), true);
	read_denormal_mode(general, &mode->fp64_fp16_input_denormals,
			   &mode->fp64_fp16_output_denormals);
	read_denormal_mode(single ? single : general, &mode->fp32_input_denormals,
			   &mode->fp32_output_denormals);
}

static void imply_entry(const Parser *parser, FunctionInfo *info)
{
	const Function *fn = parser->fn;
	Layout arguments = { 0, 1 };

	if (fn->ir.convention == CONVENTION_KERNEL)
		arguments = ir_argument_layout(&parser->file->module, parser->locals.function);
	if (fn->ir.convention == CONVENTION_PS)
		info->pixel_input_address =
			function_number_attribute(fn, STR("InitialPSInputAddr"), 0);
	info->is_entry_function = true;
	info->kernel_argument_size = arguments.size;
	/* The implicit arguments follow in the same segment. */
	info->kernel_argument_alignment =
		MAX(arguments.alignment, fn->target.os == OS_AMDHSA ? 8U : 4U);
}

static void imply_convention(const Parser *parser, FunctionInfo *info)
{
	const Function *fn = parser->fn;

	switch (fn->ir.convention) {
	case CONVENTION_CS_CHAIN:
	case CONVENTION_CS_CHAIN_PRESERVE:
		info->scratch_resource = REG_SGPR48_SGPR49_SGPR50_SGPR51;
		info->stack_pointer = REG_SGPR32;
		break;
	case CONVENTION_C:
	case CONVENTION_GFX:
	case CONVENTION_GFX_WHOLE_WAVE:
		if (!subtarget_uses_flat_scratch(&fn->target))
			info->scratch_resource = REG_SGPR0_SGPR1_SGPR2_SGPR3;
		info->frame_offset = REG_SGPR33;
		info->stack_pointer = REG_SGPR32;
		info->is_whole_wave = fn->ir.convention == CONVENTION_GFX_WHOLE_WAVE;
		break;
	default:
		imply_entry(parser, info);
	}
}

void imply_keys(Parser *parser)
{
	const Function *fn = parser->fn;
	FunctionText *keys = parser->keys;
	FunctionInfo *info = &keys->info;

	keys->properties = PROPERTY_SSA | PROPERTY_TRACKS_LIVENESS;
	keys->states_no_phis = keys->states_no_virtual_regs = true;
	imply_convention(parser, info);
	imply_mode(fn, &info->mode);
	info->memory_bound = flag_attribute(fn, STR("amdgpu-memory-bound"), false);
	info->wave_limiter = flag_attribute(fn, STR("amdgpu-wave-limiter"), false);
	info->no_signed_zeros = flag_attribute(fn, STR("no-signed-zeros-fp-math"), false);
	info->lds_size = function_declared_lds_bytes(fn);
	info->gds_size = function_number_attribute(fn, STR("amdgpu-gds-size"), 0);
	info->address_high_bits =
		function_number_attribute(fn, STR("amdgpu-32bit-address-high-bits"), 0);
	info->memory_cluster_dwords = function_number_attribute(
		fn, STR("amdgpu-max-memory-cluster-dwords"), info->memory_cluster_dwords);
	info->occupancy = function_initial_occupancy(fn);
}
