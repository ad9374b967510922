/* What the encodings of loads, stores and atomics can express. */
#include "mir/verify/amdgcn/checks.h"

static bool is_accumulator(const Verifier *verifier, const Operand *operand)
{
	return reg_is_agpr(verifier->fn, operand->reg);
}

static const Operand *named_register(const Instr *instr, OperandName name)
{
	const Operand *operand = instr_named(instr, name);

	return operand && is_reg(operand) ? operand : nullptr;
}

/* One bit of the encoding chooses the register file for all data. */
static void expect_same_file(Verifier *verifier, const Operand *operand, const Operand *other)
{
	if (is_accumulator(verifier, operand) != is_accumulator(verifier, other))
		complain_of(verifier, operand, "%s, like %s",
			    is_accumulator(verifier, other) ? "an AGPR" : "a VGPR",
			    operand_text(verifier, other));
}

static void check_data_registers(Verifier *verifier, const Instr *instr)
{
	const Operand *result = named_register(instr, NAME_vdst);
	const Operand *data =
		named_register(instr, instr_is(instr, TRAIT_ds) ? NAME_data0 : NAME_vdata);
	const Operand *more_data = named_register(instr, NAME_data1);
	const Operand *all[] = { result, data, more_data };

	if (subtarget_has(verifier->target, FEATURE_gfx90a_insts)) {
		if (result && data && !is_tied(result) && !is_tied(data))
			expect_same_file(verifier, data, result);
		if (data && more_data)
			expect_same_file(verifier, more_data, data);
		return;
	}
	for (size_t i = 0; i < COUNT_OF(all); i++)
		if (all[i] && is_accumulator(verifier, all[i]))
			complain_of(verifier, all[i],
				    "a VGPR: memory reaches AGPRs only from gfx90a");
}

static bool starts_even(const Verifier *verifier, const Operand *operand)
{
	const RegClass held = reg_class(verifier->fn, operand->reg);

	if (is_physical(operand))
		return (physical_first_half(operand->reg) - physical_first_half(REG_VGPR0)) % 4 < 2;
	return class_bits(held) > 32 && subreg_offset(operand->subreg) % 64 == 0 &&
	       class_includes(aligned_class(held), held);
}

/* The hardware fetches even a single register here as part of an aligned pair. */
static void expect_even_start(Verifier *verifier, const Operand *operand)
{
	if (operand && operand->reg && subtarget_aligns_tuples(verifier->target) &&
	    class_has_vector_registers(reg_class(verifier->fn, operand->reg)) &&
	    !starts_even(verifier, operand))
		complain_of(verifier, operand,
			    "an even register, or an even part of an aligned tuple");
}

static bool can_scale_offset(const Instr *instr)
{
	if (instr_is(instr, TRAIT_smem))
		return !instr_is(instr, TRAIT_smem_buffer);
	return instr_is(instr, TRAIT_flat) && instr_named(instr, NAME_vaddr) &&
	       (instr_is(instr, TRAIT_flat_scratch) || instr_named(instr, NAME_saddr));
}

static void check_cache_policy(Verifier *verifier, const Instr *instr)
{
	const Operand *policy = instr_named(instr, NAME_cpol);

	if (!policy || !(policy->imm & CACHE_POLICY_SCALE_OFFSET))
		return;
	if (!subtarget_has(verifier->target, FEATURE_gfx1250_insts))
		complain_of(verifier, policy, "no scale_offset (2048) before gfx1250");
	else if (!can_scale_offset(instr))
		complain_of(verifier, policy, "no scale_offset (2048) in this way of addressing");
}

static void expect_zero_without(Verifier *verifier, const Instr *instr, OperandName name,
				Feature feature, const char *what)
{
	if (instr_named_imm(instr, name) && !subtarget_has(verifier->target, feature))
		complain_of(verifier, instr_named(instr, name), "0, as %s has no %s",
			    processor_text(verifier), what);
}

static void check_scalar_store(Verifier *verifier, const Instr *instr)
{
	const Operand *offset = instr_named(instr, NAME_soffset);

	if (offset && offset->reg != REG_M0 && verifier->target->generation == GFX8)
		complain_of(verifier, offset, "$m0, the only offset register of a store on gfx8");
}

void check_memory_instr(Verifier *verifier, const Instr *instr)
{
	const bool stores = instr_is(instr, TRAIT_may_store);

	check_cache_policy(verifier, instr);
	if ((stores || instr_is(instr, TRAIT_may_load)) && !instr_is(instr, TRAIT_spill))
		check_data_registers(verifier, instr);
	if (instr_is(instr, TRAIT_flat))
		expect_zero_without(verifier, instr, NAME_offset, FEATURE_flat_inst_offsets,
				    "flat offsets");
	if (instr_is(instr, TRAIT_ds))
		expect_zero_without(verifier, instr, NAME_gds, FEATURE_gds, "global data share");
	if (instr_is(instr, TRAIT_smem) && stores)
		check_scalar_store(verifier, instr);
	if (instr_is(instr, TRAIT_gws_with_data))
		expect_even_start(verifier, named_register(instr, NAME_data0));
	if (instr_is(instr, TRAIT_mimg))
		expect_even_start(verifier, named_register(instr, NAME_vaddr));
	if (instr_is(instr, TRAIT_mimg) || instr_is(instr, TRAIT_vimage) ||
	    instr_is(instr, TRAIT_vsample))
		check_image_instr(verifier, instr);
}
