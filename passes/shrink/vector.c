/* From VOP3 to the 32-bit encodings. */
#include "passes/shared/commute.h"
#include "passes/shared/short_form.h"
#include "passes/shrink/shrink.h"

/* ---- Lane masks ---- */

SHRINK_RULE(discard_unused_mask, "write a carry or comparison that nothing reads to $sgpr_null");
static Verdict discard_unused_mask(Pass *pass, Instr *instr)
{
	const Operand *mask = instr_named(instr, NAME_sdst);

	if (!mask || !is_virtual(mask) || reg_first_real_use(pass->fn, mask->reg))
		return UNRELATED;
	if (!subtarget_has(pass->target, FEATURE_gfx10_3_insts))
		return DECLINE(pass,
			       "nothing reads %s, but $sgpr_null is written only from gfx1030",
			       describe_operand(pass, mask));
	operand_substitute(mask, pass->target->wave_size == 32 ? REG_SGPR_NULL : REG_SGPR_NULL64,
			   NO_SUBREG);
	return APPLIED;
}

typedef struct {
	const Operand *written, *read;
} Masks;

/* Like llc, this takes the src0 of a V_CMPX without a result for the mask that it writes. */
static Masks lane_masks(const Instr *instr)
{
	const bool compares = opcode_is(opcode_related(instr->opcode, RELATION_e32), TRAIT_vopc);

	return (Masks){ compares && is_reg(instr->operands) ? instr->operands
							    : instr_named(instr, NAME_sdst),
			instr_is(instr, TRAIT_reads_lane_mask) ? instr_named(instr, NAME_src2)
							       : nullptr };
}

static bool prefer_vcc(Pass *pass, const Operand *mask)
{
	if (!mask || !is_virtual(mask))
		return false;
	reg_info(pass->fn, mask->reg)->preferred = subtarget_vcc(pass->target);
	return true;
}

/* There is one $vcc and there may be many masks at once, so the choice is the allocator's. */
SHRINK_HINT(hint_vcc, "ask the allocator to put a lane mask in $vcc, as the 32-bit encoding needs");
static Verdict hint_vcc(Pass *pass, Instr *instr)
{
	const Masks masks = lane_masks(instr);
	const bool hinted = prefer_vcc(pass, masks.written);

	return prefer_vcc(pass, masks.read) || hinted ? APPLIED : UNRELATED;
}

static bool strays_from_vcc(const Pass *pass, const Operand *mask)
{
	return mask && !(is_reg(mask) && mask->reg == subtarget_vcc(pass->target));
}

static void inherit_implicit_operands(Instr *shorter, const Instr *instr)
{
	const Reg vcc = subtarget_vcc(instr_target(instr));
	const Masks masks = lane_masks(instr);

	for_each_operand (operand, shorter) {
		const Operand *mask = is_def(operand) ? masks.written : masks.read;

		if (mask && is_implicit(operand) && operand->reg == vcc)
			operand_set_flags(operand,
					  mask->flags & (FLAG_KILL | FLAG_UNDEF | FLAG_DEAD), true);
	}
	for_each_operand (operand, instr)
		if (operand_index(operand) >= opcode_full_operand_count(instr->opcode))
			instr_append(shorter, *operand);
}

/* ---- The encoding ---- */

const Operand *beyond_true16_reach(const Instr *instr)
{
	for (unsigned i = 0; i < instr_explicit_count(instr); i++) {
		const Operand *operand = &instr->operands[i];

		if (is_physical(operand) && operand_is_vgpr(operand) &&
		    physical_first_half(operand->reg) >= physical_first_half(REG_VGPR128))
			return operand;
	}
	return nullptr;
}

/* Before allocation the only gain is a literal in src0, which VOP3 may well take already. */
static bool waits_for_allocation(const Pass *pass, const Instr *instr)
{
	return !is_allocated(pass->fn) && subtarget_has(pass->target, FEATURE_vop3_literal) &&
	       (!subtarget_has(pass->target, FEATURE_64_bit_literals) ||
		instr_is(instr, TRAIT_true16));
}

SHRINK_RULE(use_short_form, "turn a VOP3 instruction into VOP1, VOP2 or VOPC");
static Verdict use_short_form(Pass *pass, Instr *instr, Instr **shorter)
{
	const char *obstacle = short_form_obstacle(instr);
	const Masks masks = lane_masks(instr);
	const Operand *mask = strays_from_vcc(pass, masks.written) ? masks.written : masks.read;
	const Operand *far = instr_is(instr, TRAIT_true16) ? beyond_true16_reach(instr) : nullptr;

	if (obstacle)
		return DECLINE(pass, "%s", obstacle);
	if (strays_from_vcc(pass, mask))
		return DECLINE(pass, "the 32-bit encoding keeps its lane mask in %s, not %s",
			       describe_reg(pass, subtarget_vcc(pass->target)),
			       describe_operand(pass, mask));
	if (waits_for_allocation(pass, instr))
		return DECLINE(pass, "VOP3 takes literals here, so nothing is gained before "
				     "register allocation");
	if (far)
		return DECLINE(pass, "a 32-bit true16 encoding ends at $vgpr127, short of %s",
			       describe_operand(pass, far));
	*shorter = build_short_form(instr);
	inherit_implicit_operands(*shorter, instr);
	instr_erase(instr);
	return APPLIED;
}

/* As in llc, the sources stay swapped even if that does not help. */
SHRINK_RULE(swap_to_fit, "swap the sources of a VOP3 instruction that does not fit 32 bits");
static Verdict swap_to_fit(Pass *pass, Instr *instr)
{
	if (!instr_is(instr, TRAIT_commutable))
		return UNRELATED;
	return instr_commute(instr) ? APPLIED
				    : DECLINE(pass,
					      "src0 cannot stand in src1, or %s has no "
					      "reversed form here",
					      describe_opcode(pass, instr->opcode));
}

/* llc overlooks the clamp of a sum with a carry in, which shows in its swaps and hints. */
static bool seems_to_fit(const Instr *instr)
{
	return !short_form_obstacle(instr) ||
	       (instr_is(instr, TRAIT_reads_lane_mask) && instr_named(instr, NAME_clamp) &&
		operand_is_vgpr(instr_named(instr, NAME_src1)));
}

void shrink_vop3(Pass *pass, Instr *instr)
{
	Instr *shorter = nullptr;

	TRY(pass, discard_unused_mask, instr);
	if (!short_opcode(pass->target, instr->opcode)) {
		shrink_multiply_add(pass, instr);
		return;
	}
	if (!seems_to_fit(instr))
		TRY(pass, swap_to_fit, instr);
	if (seems_to_fit(instr))
		TRY(pass, hint_vcc, instr);
	if (TRY_WITH(pass, use_short_form, instr, pass, instr, &shorter))
		shrink_literal(pass, shorter);
}
