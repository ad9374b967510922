#include "mir/function_limits.h"

static bool read_number(Str text, uint32_t *number)
{
	uint64_t value;

	if (!str_to_unsigned(str_trim(text), &value) || value > UINT32_MAX)
		return false;
	*number = (uint32_t)value;
	return true;
}

uint32_t function_number_attribute(const Function *fn, Str name, uint32_t usual)
{
	const Str *text = ir_attribute(&fn->ir, name);

	if (text)
		read_number(*text, &usual);
	return usual;
}

/* "LEAST" or "LEAST,MOST". */
static Bounds bounds_attribute(const Function *fn, Str name, Bounds usual)
{
	const Str *text = ir_attribute(&fn->ir, name);

	if (text) {
		Str rest = *text;

		if (read_number(str_split(&rest, ','), &usual.least))
			read_number(rest, &usual.most);
	}
	return usual;
}

/* The stages of the graphics pipeline, which have no work groups beyond a wave. */
static bool is_graphics_stage(CallingConvention convention)
{
	return convention >= CONVENTION_VS && convention <= CONVENTION_PS;
}

/* From "amdgpu-flat-work-group-size" and the calling convention. */
static Bounds function_group_sizes(const Function *fn)
{
	const Bounds usual = { 1, is_graphics_stage(fn->ir.convention) ? fn->target.wave_size
								       : LARGEST_WORK_GROUP };
	const Bounds asked = bounds_attribute(fn, STR("amdgpu-flat-work-group-size"), usual);

	return asked.least && asked.least <= asked.most && asked.most <= LARGEST_WORK_GROUP ? asked
											    : usual;
}

uint32_t function_declared_lds_bytes(const Function *fn)
{
	return bounds_attribute(fn, STR("amdgpu-lds-size"), (Bounds){}).least;
}

uint32_t function_declared_vgpr_block_size(const Function *fn)
{
	const uint32_t size =
		function_number_attribute(fn, STR("amdgpu-dynamic-vgpr-block-size"), 0);

	return size == 16 || size == 32 ? size : 0;
}

/* From "amdgpu-waves-per-eu", the group sizes and the declared LDS. */
static Bounds function_waves(const Function *fn)
{
	const Subtarget *target = &fn->target;
	const Bounds sizes = function_group_sizes(fn);
	const unsigned most = occupancy_with_groups(target, sizes, function_declared_lds_bytes(fn));
	const unsigned least = MIN(waves_to_host_group(target, sizes.most), most);
	const unsigned slots = wave_slots(target);
	const Bounds asked = bounds_attribute(fn, STR("amdgpu-waves-per-eu"), (Bounds){ 1, slots });

	if (asked.least < least || asked.least > MIN(asked.most, most) || asked.most > slots)
		return (Bounds){ least, most };
	return (Bounds){ asked.least, MIN(asked.most, most) };
}

/* ---- Vector registers ---- */

static unsigned vector_total(const Function *fn)
{
	const Bounds allowed = vgprs_for_waves(&fn->target, function_declared_vgpr_block_size(fn),
					       function_waves(fn));
	uint32_t asked = function_number_attribute(fn, STR("amdgpu-num-vgpr"), allowed.most);

	/* The attribute leaves out the AGPRs, which are taken to be as many. */
	if (asked != allowed.most && subtarget_unifies_vector_files(&fn->target))
		asked *= 2;
	return MIN(MAX(asked, allowed.least), allowed.most);
}

/* AGPRs get what "amdgpu-agpr-alloc" requires, in units of four, or else half. */
static VectorBudget split_unified_file(const Function *fn, unsigned total)
{
	Bounds agprs =
		bounds_attribute(fn, STR("amdgpu-agpr-alloc"), (Bounds){ UINT32_MAX, UINT32_MAX });

	if (agprs.least == UINT32_MAX)
		agprs = (Bounds){ total / 2, total / 2 };
	else
		agprs.least = (uint32_t)MIN(round_up(agprs.least, 4), MIN(total, AGPR_FILE_SIZE));

	const unsigned vgprs = MIN(total - agprs.least, addressable_vgprs(&fn->target));

	return (VectorBudget){ total, vgprs, MIN(total - vgprs, MAX(agprs.least, agprs.most)) };
}

VectorBudget function_vector_budget(const Function *fn)
{
	const unsigned total = vector_total(fn);
	const bool has_agprs = subtarget_has(&fn->target, FEATURE_mai_insts);

	if (subtarget_unifies_vector_files(&fn->target))
		return split_unified_file(fn, total);
	return (VectorBudget){ total, total, has_agprs ? total : 0 };
}

Reg function_default_vgpr_for_agpr_copy(const Function *fn)
{
	if (!subtarget_has(&fn->target, FEATURE_mai_insts) ||
	    subtarget_unifies_vector_files(&fn->target))
		return NO_REG;

	const unsigned total = vector_total(fn);

	return total ? REG_VGPR0 + total - 1 : NO_REG;
}

/* ---- Scalar registers ---- */

/* Whether the function must set up $flat_scr itself. */
static bool initializes_flat_scratch(const Function *fn)
{
	const Subtarget *target = &fn->target;
	const CallingConvention convention = fn->ir.convention;
	const bool is_kernel = convention == CONVENTION_KERNEL;

	if (!subtarget_has(target, FEATURE_flat_address_space) ||
	    !(is_kernel || is_graphics_stage(convention) || convention == CONVENTION_CS))
		return false;
	if (subtarget_uses_flat_scratch(target))
		return true;
	return is_kernel && (target->os == OS_AMDHSA || target->os == OS_MESA3D) &&
	       !ir_attribute(&fn->ir, STR("amdgpu-no-flat-scratch-init"));
}

unsigned function_sgpr_budget(const Function *fn)
{
	const Subtarget *target = &fn->target;
	const Bounds allowed = sgprs_for_waves(target, function_waves(fn));
	const unsigned addressable = addressable_sgprs(target);
	const unsigned special = special_sgprs(target, initializes_flat_scratch(fn));
	const uint32_t asked = function_number_attribute(fn, STR("amdgpu-num-sgpr"), 0);
	const uint32_t needed = MAX(asked, fn->info.preloaded_sgprs);
	unsigned share = allowed.most;

	/* These processors start a wave correctly only if it takes all that it can name. */
	if (subtarget_has(target, FEATURE_sgpr_init_bug))
		share = addressable;
	else if (asked > special && needed >= allowed.least && needed <= allowed.most)
		share = needed;
	return MIN(share - special, MIN(allowed.most, addressable));
}

/* ---- Occupancy ---- */

unsigned function_initial_occupancy(const Function *fn)
{
	return occupancy_with_groups(&fn->target, function_group_sizes(fn),
				     function_declared_lds_bytes(fn));
}

unsigned function_default_occupancy(const Function *fn)
{
	return occupancy_with_groups(&fn->target, function_group_sizes(fn), fn->info.lds_size);
}

unsigned function_least_occupancy(const Function *fn)
{
	/* A function that waits on memory gains little from more waves than this. */
	enum { ENOUGH_WHEN_MEMORY_BOUND = 4 };

	if (fn->info.memory_bound || fn->info.wave_limiter)
		return MIN(fn->info.occupancy, ENOUGH_WHEN_MEMORY_BOUND);
	return fn->info.occupancy;
}
