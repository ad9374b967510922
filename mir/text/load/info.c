/* Completes machineFunctionInfo with what the calling convention and the processor imply. */
#include "mir/function_limits.h"
#include "mir/text/load/steps.h"

/* The class of each input's register, and how a callable function receives it. */
static const struct {
	RegClass reg_class;
	Reg callable;
	uint32_t mask;
} input_facts[INPUT_COUNT] = {
	[INPUT_PRIVATE_SEGMENT_BUFFER] = { CLASS_SGPR_128, REG_SGPR0_SGPR1_SGPR2_SGPR3, 0 },
	[INPUT_DISPATCH_POINTER] = { CLASS_SReg_64, REG_SGPR4_SGPR5, 0 },
	[INPUT_QUEUE_POINTER] = { CLASS_SReg_64, REG_SGPR6_SGPR7, 0 },
	[INPUT_KERNARG_SEGMENT_POINTER] = { CLASS_SReg_64, NO_REG, 0 },
	[INPUT_DISPATCH_ID] = { CLASS_SReg_64, REG_SGPR10_SGPR11, 0 },
	[INPUT_FLAT_SCRATCH_INIT] = { CLASS_SReg_64, NO_REG, 0 },
	[INPUT_PRIVATE_SEGMENT_SIZE] = { CLASS_SGPR_32, NO_REG, 0 },
	[INPUT_FIRST_PRELOADED_ARGUMENT] = { CLASS_SGPR_32, NO_REG, 0 },
	[INPUT_WORK_GROUP_X] = { CLASS_SGPR_32, REG_SGPR12, 0 },
	[INPUT_WORK_GROUP_Y] = { CLASS_SGPR_32, REG_SGPR13, 0 },
	[INPUT_WORK_GROUP_Z] = { CLASS_SGPR_32, REG_SGPR14, 0 },
	[INPUT_WORK_GROUP_INFO] = { CLASS_SGPR_32, NO_REG, 0 },
	[INPUT_LDS_KERNEL_ID] = { CLASS_SGPR_32, REG_SGPR15, 0 },
	[INPUT_PRIVATE_SEGMENT_WAVE_OFFSET] = { CLASS_SGPR_32, NO_REG, 0 },
	[INPUT_IMPLICIT_ARGUMENT_POINTER] = { CLASS_SReg_64, REG_SGPR8_SGPR9, 0 },
	[INPUT_IMPLICIT_BUFFER_POINTER] = { CLASS_SReg_64, NO_REG, 0 },
	[INPUT_WORK_ITEM_X] = { CLASS_VGPR_32, REG_VGPR31, 0x3ff },
	[INPUT_WORK_ITEM_Y] = { CLASS_VGPR_32, REG_VGPR31, 0x3ff << 10 },
	[INPUT_WORK_ITEM_Z] = { CLASS_VGPR_32, REG_VGPR31, 0x3ff << 20 },
};

/* NO_REG if the function does not receive the input unless its keys say so. */
static Reg implied_input(const Function *fn, InputKind kind)
{
	const bool is_buffer = kind == INPUT_PRIVATE_SEGMENT_BUFFER;

	switch (fn->ir.convention) {
	case CONVENTION_C:
		return input_facts[kind].callable;
	case CONVENTION_GFX:
	case CONVENTION_GFX_WHOLE_WAVE:
		return is_buffer && !subtarget_uses_flat_scratch(&fn->target)
			       ? input_facts[kind].callable
			       : NO_REG;
	case CONVENTION_CS_CHAIN:
	case CONVENTION_CS_CHAIN_PRESERVE:
		return is_buffer ? REG_SGPR48_SGPR49_SGPR50_SGPR51 : NO_REG;
	case CONVENTION_HS:
	case CONVENTION_GS:
		/* From gfx9 these stages are merged with the one before, at fixed registers. */
		return kind == INPUT_PRIVATE_SEGMENT_WAVE_OFFSET && fn->target.generation >= GFX9 &&
				       !subtarget_has(&fn->target, FEATURE_architected_flat_scratch)
			       ? REG_SGPR5
			       : NO_REG;
	default:
		return NO_REG;
	}
}

static void load_stated_input(Parser *parser, InputKind kind, Input *input)
{
	const RegClass required = input_facts[kind].reg_class;

	if (input->in_register == input->on_stack)
		fail_at(&parser->scanner, input->loc, "an argument needs either 'reg' or 'offset'");
	if (input->in_register && !class_contains(required, input->reg))
		fail_at(&parser->scanner, input->loc,
			"this argument must be in a register of class %.*s",
			STR_ARG(class_name(required)));
	input->has_mask &= input->mask != UINT32_MAX;
	if (class_is_sgpr(required) && kind != INPUT_IMPLICIT_ARGUMENT_POINTER &&
	    kind != INPUT_FIRST_PRELOADED_ARGUMENT && kind != INPUT_PRIVATE_SEGMENT_SIZE)
		parser->fn->info.preloaded_sgprs += class_bits(required) / 32;
}

static void load_inputs(Parser *parser, FunctionInfo *info)
{
	for (InputKind kind = 0; kind < INPUT_COUNT; kind++) {
		const Reg implied = implied_input(parser->fn, kind);
		const uint32_t mask = input_facts[kind].mask;

		if (info->inputs[kind].is_present)
			load_stated_input(parser, kind, &info->inputs[kind]);
		else if (implied)
			info->inputs[kind] = (Input){ .reg = implied,
						      .mask = mask,
						      .is_present = true,
						      .in_register = true,
						      .has_mask = mask };
	}
	if (info->inputs[INPUT_FIRST_PRELOADED_ARGUMENT].is_present)
		info->preloaded_sgprs += info->preloaded_argument_sgprs;
}

static void drop_repeats(Parser *parser, RegList *list)
{
	uint64_t *seen = bitset_new(&parser->scratch, REG_COUNT);
	uint32_t kept = 0;

	for_each (reg, list) {
		if (!bitset_has(seen, *reg))
			list->items[kept++] = *reg;
		bitset_add(seen, *reg);
	}
	list->count = kept;
}

void load_info(Parser *parser)
{
	Function *fn = parser->fn;
	FunctionInfo *info = &fn->info;

	*info = parser->keys->info;
	info->kernel_argument_alignment = MAX(info->kernel_argument_alignment, 1);
	load_inputs(parser, info);
	if (info->wwm_reserved.count)
		drop_repeats(parser, &info->wwm_reserved);

	/* llc accepts these three keys, and then pays them no heed. */
	info->is_chain_function = false;
	info->dynamic_vgpr_scratch = 0;
	info->dynamic_vgpr_block_size = function_declared_vgpr_block_size(fn);

	/* gfx12 has neither of these mode bits. */
	if (fn->target.generation >= GFX12) {
		info->mode.ieee = !is_shader(fn->ir.convention);
		info->mode.dx10_clamp = true;
	}
	if (!info->vgpr_for_agpr_copy)
		info->vgpr_for_agpr_copy = function_default_vgpr_for_agpr_copy(fn);
	if (!info->occupancy)
		info->occupancy = function_default_occupancy(fn);
}
