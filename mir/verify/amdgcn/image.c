/* Image instructions: the opcode fixes how many registers it has, and its flags must agree. */
#include "mir/verify/amdgcn/checks.h"

/* By the dim operand: 1D, 2D, 3D, cube, 1D and 2D arrays, 2D multisampled and its array. */
static const struct {
	uint8_t coordinates, gradients;
} dimensions[] = { { 1, 2 }, { 2, 4 }, { 3, 6 }, { 3, 4 }, { 2, 2 }, { 3, 4 }, { 3, 4 }, { 4, 4 } };

static unsigned operand_dwords(const Verifier *verifier, const Instr *instr, unsigned index)
{
	return class_bits(subtarget_operand_class(verifier->target, instr->opcode, index)) / 32;
}

static void check_result_size(Verifier *verifier, const Instr *instr)
{
	const Operand *result = instr_named(instr, NAME_vdata);
	unsigned needed =
		instr_is(instr, TRAIT_gather4)
			? 4
			: (unsigned)__builtin_popcountll(instr_named_imm(instr, NAME_dmask));

	if (instr_named_imm(instr, NAME_d16) &&
	    !subtarget_has(verifier->target, FEATURE_unpacked_d16_vmem))
		needed = divide_up(needed, 2);
	/* Either adds a status word. */
	needed += instr_named_imm(instr, NAME_tfe) || instr_named_imm(instr, NAME_lwe);
	if (result && needed > operand_dwords(verifier, instr, operand_index(result)))
		complain_of(verifier, result, "the %u dwords that dmask, d16, tfe and lwe ask for",
			    needed);
}

static bool has_short_addresses(const Subtarget *target, const Instr *instr)
{
	if (subtarget_has(target, FEATURE_r128_a16))
		return instr_named_imm(instr, NAME_r128);
	return subtarget_has(target, FEATURE_a16) && instr_named_imm(instr, NAME_a16);
}

static unsigned needed_address_dwords(const Subtarget *target, const Instr *instr, unsigned dim)
{
	const bool is_short = has_short_addresses(target, instr);
	const unsigned components =
		(instr_is(instr, TRAIT_image_coordinates) ? dimensions[dim].coordinates : 0) +
		instr_is(instr, TRAIT_image_lod);
	const unsigned dwords = opcode_facts(instr->opcode)->extra_image_arguments +
				(is_short ? divide_up(components, 2) : components);

	if (!instr_is(instr, TRAIT_image_gradients))
		return dwords;
	/* 16-bit gradients pack in pairs, but each direction starts a new register. */
	if (instr_is(instr, TRAIT_image_g16) || (is_short && !subtarget_has(target, FEATURE_g16)))
		return dwords + round_up(dimensions[dim].gradients / 2, 2);
	return dwords + dimensions[dim].gradients;
}

/* How many address registers may be named one by one. */
static unsigned separate_address_limit(const Subtarget *target, const Instr *instr)
{
	if (target->generation == GFX10)
		return subtarget_has(target, FEATURE_gfx10_3_insts) ? 13 : 5;
	return target->generation >= GFX12 && instr_is(instr, TRAIT_vsample) ? 4 : 5;
}

static void check_address_size(Verifier *verifier, const Instr *instr, unsigned dim)
{
	enum { WIDEST_EXACT_TUPLE = 12, NEXT_TUPLE = 16 };
	const Subtarget *target = verifier->target;
	const Operand *first = instr_named(instr, NAME_vaddr0);
	const Operand *end =
		instr_named(instr, instr_is(instr, TRAIT_mimg) ? NAME_srsrc : NAME_rsrc);

	if (!first || !end)
		return;

	const unsigned last_dwords = operand_dwords(verifier, instr, operand_index(end - 1));
	unsigned needed = needed_address_dwords(target, instr, dim);
	unsigned found = (unsigned)(end - first);

	if (found == 1 && needed > WIDEST_EXACT_TUPLE)
		needed = NEXT_TUPLE;
	/* Where the separate fields run out, the last one is a tuple of the rest. */
	if (found == 1 || (subtarget_has(target, FEATURE_partial_nsa_encoding) &&
			   needed > separate_address_limit(target, instr)))
		found += last_dwords - 1;
	if (found != needed)
		complain(verifier, first->loc, "%s has %u address dwords; its dim and a16 need %u",
			 opcode_text(verifier, instr), found, needed);
}

void check_image_instr(Verifier *verifier, const Instr *instr)
{
	const bool stores = instr_is(instr, TRAIT_may_store);
	const Operand *dim = instr_named(instr, NAME_dim);

	if (!instr->memory_count && (stores || instr_is(instr, TRAIT_may_load)))
		complain(verifier, instr->loc, "%s has no memory operand; expected one after '::'",
			 opcode_text(verifier, instr));
	if (!stores && instr_named(instr, NAME_dmask))
		check_result_size(verifier, instr);
	if (!dim)
		return;
	if ((uint8_t)dim->imm >= COUNT_OF(dimensions))
		complain_of(verifier, dim, "0 to %zu", COUNT_OF(dimensions) - 1);
	else
		check_address_size(verifier, instr, (uint8_t)dim->imm);
}
