/* Sorts the operands of an opaque instruction by the part that each plays. */
#include "mir/inline_asm.h"
#include "mir/interpret/constants.h"
#include "mir/interpret/opaque.h"

static bool has_address(const Instr *instr)
{
	return (instr_is(instr, TRAIT_may_load) || instr_is(instr, TRAIT_may_store)) &&
	       (instr_is(instr, TRAIT_flat) || instr_is(instr, TRAIT_mubuf) ||
		instr_is(instr, TRAIT_mtbuf) || instr_is(instr, TRAIT_smem) ||
		instr_is(instr, TRAIT_ds));
}

static bool is_effect(const Instr *instr)
{
	for (unsigned i = 0; i < instr->memory_count; i++)
		if (instr->memory[i].flags & MEMORY_VOLATILE ||
		    instr->memory[i].ordering > ORDERING_UNORDERED)
			return true;
	return instr_has_side_effects(instr) || instr_may_store(instr) ||
	       instr_is(instr, TRAIT_call) || instr_is(instr, TRAIT_terminator) ||
	       instr->opcode == OP_FAKE_USE || instr_find_def(instr, REG_MODE);
}

static Role role_of(const Opaque *opaque, const Operand *operand, unsigned offset)
{
	const OperandInfo *info = opcode_operand(opaque->instr->opcode, operand_index(operand));

	if (operand_is_lane_mask(operand))
		return TERM_CONDITION;
	switch (info && opaque->address_bits ? info->name : 0) {
	case NAME_vaddr:
	case NAME_saddr:
	case NAME_addr:
	case NAME_soffset:
	case NAME_offset:
	case NAME_srsrc:
	case NAME_sbase:
		return offset ? TERM_PLAIN : TERM_ADDRESS;
	case NAME_vdata:
	case NAME_vdata_in:
	case NAME_vdst_in:
	case NAME_sdata:
	case NAME_data0:
	case NAME_data1:
		return TERM_DATA;
	default:
		return TERM_PLAIN;
	}
}

/* Whether a pass could put a register here, or turn one into this. */
static bool is_value(const Opaque *opaque, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(opaque->instr->opcode, operand_index(operand));

	return is_reg(operand) || (info && (info->classes[0] || info->name == NAME_imm)) ||
	       role_of(opaque, operand, 0) == TERM_ADDRESS;
}

static bool is_returned_half(const Function *fn, const Operand *operand)
{
	return fn->ir.returns_half && is_physical(operand) && operand->reg == REG_VGPR0 &&
	       instr_is(operand->parent, TRAIT_return) && !instr_is(operand->parent, TRAIT_call);
}

static void add_terms(Arena *arena, Opaque *opaque, const Layout *layout, const Operand *operand,
		      Leeway leeway)
{
	/* An image's address may be one tuple or separate words. */
	const unsigned step = instr_is(opaque->instr, TRAIT_mimg) ? 32 : 64;
	Origin whole = operand_origin(layout, operand);

	if (operand == instr_named(opaque->instr, NAME_srsrc) && opaque->address_bits &&
	    leeway.descriptor_format)
		whole = origin_part(whole, 0, 64);
	if (is_returned_half(layout->fn, operand))
		whole = origin_part(whole, 0, 16);
	if (role_of(opaque, operand, 0) == TERM_DATA && opaque->narrow.kind)
		whole = origin_part(
			whole, opaque->half == HALF_HIGH && whole.place.bits > 16 ? 16 : 0, 16);
	for (unsigned offset = 0; offset < whole.place.bits; offset += step)
		vector_push(arena, &opaque->terms,
			    (Term){ origin_part(whole, offset, step), operand, (uint16_t)offset,
				    role_of(opaque, operand, offset) });
}

static void take_operands(Arena *arena, Opaque *opaque, const Layout *layout, Leeway leeway)
{
	const Instr *instr = opaque->instr;
	const Operand *word =
		instr_is_inline_asm(instr) ? asm_word_at(instr, ASM_FIRST_GROUP) : nullptr;

	for_each_operand (operand, instr) {
		if (word && operand == word)
			word = asm_word_at(instr, asm_group_end(word));
		else if (is_def(operand) || is_ambient(operand) ||
			 operand->kind == OPERAND_METADATA)
			continue;
		else if (is_value(opaque, operand))
			add_terms(arena, opaque, layout, operand, leeway);
		else
			opaque->identity = mix(opaque->identity, constant_value(operand, 64).bits);
	}
}

/* Every callee leaves these alone, whatever its mask says. */
static bool addresses_stack(const FunctionInfo *info, Reg reg)
{
	return regs_overlap(reg, info->scratch_resource) ||
	       regs_overlap(reg, info->stack_pointer) || regs_overlap(reg, info->frame_offset);
}

static void take_clobbers(Arena *arena, Opaque *opaque, const Layout *layout, const Operand *mask)
{
	for_each (cell, &layout->physical_cells) {
		const Reg reg = physical_at(2u * cell->word, 2);

		if (reg && mask_operand_clobbers(mask, reg) &&
		    !addresses_stack(&layout->fn->info, reg) &&
		    (cell->is_vector || class_contains(CLASS_SGPR_32, reg)))
			vector_push(arena, &opaque->clobbered,
				    layout_place(layout, reg, NO_SUBREG));
	}
}

const Opaque *opaque_decode(Arena *arena, const Layout *layout, const Instr *instr,
			    const Meaning *meaning, Leeway leeway)
{
	Opaque *opaque = ARENA_NEW(arena, Opaque);

	*opaque = (Opaque){ .instr = instr,
			    .identity = meaning->identity,
			    .half = meaning->half,
			    .is_effect = is_effect(instr) };
	if (has_address(instr)) {
		const bool one_way =
			instr_is(instr, TRAIT_may_load) != instr_is(instr, TRAIT_may_store);

		opaque->address_bits =
			instr_is(instr, TRAIT_flat_scratch) || instr_is(instr, TRAIT_ds) ? 32 : 64;
		opaque->sees_stores =
			one_way && !instr_is(instr, TRAIT_smem) && !instr_is_invariant_load(instr);
		opaque->returns_atomically =
			!one_way && !instr_is(instr, TRAIT_smem) && opcode_def_count(instr->opcode);
		if (one_way && meaning->first_type.bits < 32)
			opaque->narrow = meaning->first_type;
	}
	take_operands(arena, opaque, layout, leeway);
	for_each_operand (operand, instr)
		if (operand->kind == OPERAND_REG_MASK)
			take_clobbers(arena, opaque, layout, operand);
	return opaque;
}
