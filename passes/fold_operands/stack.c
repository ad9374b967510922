/*
 * Frame indices.  Each becomes an offset from the frame register once the frame is laid out, and an
 * instruction that adds to it or addresses the stack can absorb that offset.
 */
#include "mir/analysis/nearby.h"
#include "passes/fold_operands/fold.h"
#include "passes/shared/lane_mask.h"

FOLD_RULE(fold_stack_address, "put a frame index in a stack access, or in an addition to it");
FOLD_RULE(vectorize_frame_offset, "compute on a frame index in a VGPR if only a VGPR wants it");

static bool adds_constant(const Operand *use)
{
	const Instr *add = use->parent;
	const Operand *first = instr_named(add, NAME_src0), *second = instr_named(add, NAME_src1);

	/* llc takes anything beside src1 of this opcode. */
	if (add->opcode == OP_V_ADD_U32_e64 && use == second)
		return true;
	return is_imm(use == first ? second : first);
}

bool resolves_frame_index(const Function *fn, Place place)
{
	const Instr *instr = place.instr;
	const Operand *use = operand_at(place);

	if (instr_is(instr, TRAIT_absorbs_frame_offset))
		return adds_constant(use) && reg_only_real_use(fn, use->reg);
	if (instr_is(instr, TRAIT_flat_scratch) && instr_named(instr, NAME_saddr))
		return use == instr_named(instr, NAME_saddr);
	return (instr_is(instr, TRAIT_mubuf) || instr_is(instr, TRAIT_flat_scratch)) &&
	       use == instr_named(instr, NAME_vaddr);
}

static Verdict check_stack_buffer(Pass *pass, const Instr *access)
{
	const Operand *resource = instr_named(access, NAME_srsrc);
	const Operand *offset = instr_named(access, NAME_soffset);

	if (resource->reg != pass->fn->info.scratch_resource)
		return DECLINE(pass, "%s is not the stack's buffer resource, %s",
			       describe_operand(pass, resource),
			       describe_reg(pass, pass->fn->info.scratch_resource));
	if (!is_imm(offset) || offset->imm)
		return DECLINE(pass, "soffset is %s, and frame lowering needs it to be 0",
			       describe_operand(pass, offset));
	return APPLIED;
}

/* The frame register is an SGPR, so the address moves from vaddr to saddr. */
static Verdict take_scalar_address(Pass *pass, Instr *access)
{
	const Opcode scalar = opcode_related(access->opcode, RELATION_scratch_ss_from_sv);

	if (!scalar)
		return DECLINE(pass, "it has no form with a scalar address");
	if (instr_named_imm(access, NAME_cpol) & CACHE_POLICY_SCALE_OFFSET)
		return DECLINE(pass, "scale_offset applies only to an address in a VGPR");
	instr_set_opcode(access, scalar);
	return APPLIED;
}

static Verdict fold_stack_address(Pass *pass, const Offer *offer)
{
	Instr *instr = offer->place.instr;

	if (offer->value.is_partial)
		return decline_illegal(pass, offer);
	if (instr_is(instr, TRAIT_mubuf) && check_stack_buffer(pass, instr) == DECLINED)
		return DECLINED;
	if (instr_is(instr, TRAIT_flat_scratch) && !instr_named(instr, NAME_saddr) &&
	    take_scalar_address(pass, instr) == DECLINED)
		return DECLINED;
	operand_replace(operand_at(offer->place), offer->value.operand);
	return APPLIED;
}

void try_fold_stack_address(Folder *folder, const Offer *offer)
{
	TRY_WITH(folder->pass, fold_stack_address, offer->place.instr, folder->pass, offer);
}

/* ---- Scalar arithmetic on a frame index, copied to a VGPR ---- */

/* Only the 32-bit encodings take a literal everywhere. */
static Opcode vector_opcode(const Subtarget *target, Opcode scalar, bool has_literal)
{
	Opcode vector = opcode_related(scalar, RELATION_vector_frame_arithmetic);

	if (vector == OP_V_ADD_U32_e64 && !subtarget_has(target, FEATURE_add_no_carry_insts))
		vector = OP_V_ADD_CO_U32_e64;

	const Opcode shorter = opcode_related(vector, RELATION_e32);

	return has_literal && shorter ? shorter : vector;
}

static Reg carry_register(Function *fn)
{
	const Reg carry = reg_create(fn, wave_wide_class(&fn->target));

	reg_info(fn, carry)->preferred = subtarget_vcc(&fn->target);
	return carry;
}

static void build_vector_form(Instr *scalar, Opcode opcode, Reg result, const Operand *other,
			      const Operand *frame_index)
{
	Instr *vector = BUILD(cursor_before(scalar), opcode, def_operand(result));

	if (opcode_def_count(opcode) == 2)
		instr_append(vector, reg_operand(carry_register(instr_function(scalar)), NO_SUBREG,
						 FLAG_DEF | FLAG_DEAD));
	instr_append(vector, *other);
	instr_append(vector, *frame_index);
	if (opcode_has_operand(opcode, NAME_clamp))
		instr_append(vector, imm_operand(0));
	if (opcode == OP_V_ADD_CO_U32_e32)
		operand_set_flags(instr_find_def(vector, REG_VCC), FLAG_DEAD, true);
	instr_copy_flags(vector, scalar);
}

static Verdict vectorize_frame_offset(Folder *folder, Instr *move, Instr *scalar)
{
	Pass *pass = folder->pass;
	const bool index_is_first = is_frame_index(&scalar->operands[1]);
	const Operand *frame_index = &scalar->operands[index_is_first ? 1 : 2];
	const Operand *other = &scalar->operands[index_is_first ? 2 : 1];
	const bool has_literal = is_imm(other) && !operand_is_inline_in_place(other);
	const Opcode opcode = vector_opcode(folder->target, scalar->opcode, has_literal);
	const Reg result = scalar->operands[0].reg;

	if (!reg_only_real_use(folder->fn, result))
		return DECLINE(pass, "%s has other uses", describe_reg(pass, result));
	if (!is_dead(&scalar->operands[3]))
		return DECLINE(pass, "the $scc of %s is live",
			       describe_opcode(pass, scalar->opcode));
	if (opcode == OP_V_ADD_CO_U32_e32 &&
	    physical_liveness_before(scalar, REG_VCC, VCC_SEARCH_DISTANCE) != NEARBY_DEAD)
		return DECLINE(pass, "the vector addition writes $vcc, which may be live");
	if (lanes_see_different_rounds(&folder->graph, result, scalar->block, move->block))
		return DECLINE(pass, "lanes that leave the loop early would miss the last value");
	build_vector_form(scalar, opcode, move->operands[0].reg, other, frame_index);
	instr_erase(scalar);
	instr_erase(move);
	return APPLIED_AS(pass, "%s takes the place of both", describe_opcode(pass, opcode));
}

void try_vectorize_frame_offset(Folder *folder, Instr *move)
{
	const Operand *source = moved_value(move);
	Instr *scalar = is_reg(source) ? reg_definition(folder->fn, source->reg) : nullptr;

	if (scalar && opcode_related(scalar->opcode, RELATION_vector_frame_arithmetic) &&
	    scalar->operand_count == 4 && !source->subreg &&
	    (is_frame_index(&scalar->operands[1]) || is_frame_index(&scalar->operands[2])) &&
	    class_includes(CLASS_VGPR_32, reg_class(folder->fn, move->operands[0].reg)))
		TRY_WITH(folder->pass, vectorize_frame_offset, move, folder, move, scalar);
}
