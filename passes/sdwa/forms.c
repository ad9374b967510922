/* Which instructions have an SDWA form, and how they are put into it. */
#include "passes/sdwa/sdwa.h"
#include "passes/shared/reencode.h"
#include "passes/shared/short_form.h"
#include "passes/shared/transfer.h"

Opcode sdwa_opcode(const Instr *instr)
{
	const Opcode shorter = opcode_related(instr->opcode, RELATION_e32);

	if (instr_is(instr, TRAIT_sdwa))
		return instr->opcode;
	return opcode_related(shorter ? shorter : instr->opcode, RELATION_sdwa);
}

static const char *comparison_obstacle(const Instr *compare)
{
	const Subtarget *target = instr_target(compare);
	const Operand *mask = instr_named(compare, NAME_sdst);

	if (mask && !regs_overlap(mask->reg, REG_VCC_LO) &&
	    !subtarget_has(target, FEATURE_sdwa_sdst))
		return "an SDWA comparison writes only $vcc on this processor";
	if (instr_named_imm(compare, NAME_clamp) &&
	    !subtarget_has(target, FEATURE_sdwa_out_mods_vopc))
		return "an SDWA comparison has no clamp on this processor";
	return nullptr;
}

static bool is_symbolic(const Operand *source)
{
	return source && !is_reg(source) && !is_imm(source);
}

const char *sdwa_obstacle(const Instr *instr)
{
	const Subtarget *target = instr_target(instr);
	const Opcode opcode = sdwa_opcode(instr);

	if (instr->flags & INSTR_BUNDLED)
		return "it is in a bundle";
	if (instr_is(instr, TRAIT_sdwa))
		return nullptr;
	if (!subtarget_encodes(target, opcode) ||
	    !subtarget_encodes(target, opcode_related(opcode, RELATION_without_sdwa)) ||
	    !instr_named(instr, NAME_src0) ||
	    (opcode_is(opcode, TRAIT_sdwa_accumulates) && !subtarget_has(target, FEATURE_sdwa_mav)))
		return "the processor has no SDWA form of it";
	if (instr_is(instr, TRAIT_reads_lane_mask) ||
	    (instr_named(instr, NAME_sdst) && instr_named(instr, NAME_vdst)))
		return "SDWA keeps a carry or a lane mask in $vcc";
	if (instr_named_imm(instr, NAME_omod) && !subtarget_has(target, FEATURE_sdwa_omod))
		return "SDWA has no omod on this processor";
	if (is_symbolic(instr_named(instr, NAME_src0)) ||
	    is_symbolic(instr_named(instr, NAME_src1)))
		return "SDWA takes no frame index or symbol";

	const Operand *lost = operand_lost_in(instr, opcode);

	/* No encoding of V_MAC has modifiers for src2, so the operand is only a placeholder. */
	if (lost && lost != instr_named(instr, NAME_src2_modifiers))
		return "its SDWA form has no place for one of its operands";
	return instr_named(instr, NAME_vdst) ? nullptr : comparison_obstacle(instr);
}

static Instr *build_sdwa_form(Instr *instr)
{
	const Operand *mask = instr_named(instr, NAME_sdst);
	const NamedOperand given[] = {
		{ NAME_sdst, mask ? *mask : def_operand(subtarget_vcc(instr_target(instr))) },
		{ NAME_dst_sel, imm_operand(SELECT_DWORD) },
		{ NAME_src0_sel, imm_operand(SELECT_DWORD) },
		{ NAME_src1_sel, imm_operand(SELECT_DWORD) },
	};
	Instr *built = build_reencoded(instr, sdwa_opcode(instr), given, COUNT_OF(given));

	instr_fit_implicit_vcc(built);
	return built;
}

/* An SDWA instruction is built anew too, since llc's order of uses shows in later output. */
Instr *rebuild_as_sdwa(Instr *instr)
{
	Instr *built = instr_is(instr, TRAIT_sdwa) ? build_clone(cursor_before(instr), instr)
						   : build_sdwa_form(instr);

	instr_erase(instr);
	return built;
}

static void move_to_vgpr(Function *fn, const Operand *source)
{
	const Reg vgpr = reg_create(fn, CLASS_VGPR_32);

	BUILD(cursor_before(source->parent), OP_V_MOV_B32_e32, def_operand(vgpr),
	      read_again(fn, source));
	operand_replace(source, use_operand(vgpr));
}

/* SDWA takes no constant, and from gfx9 one SGPR if $vcc leaves the constant bus free for it. */
void move_scalars_to_vgprs(Instr *instr)
{
	Function *fn = instr_function(instr);
	const Operand *mask = instr_find_use(instr, REG_VCC);
	bool takes_sgpr = subtarget_has(&fn->target, FEATURE_sdwa_scalar) &&
			  !(mask && is_implicit(mask) &&
			    subtarget_constant_bus_limit(&fn->target, instr->opcode) == 1);
	const Operand *const sources[] = { instr_named(instr, NAME_src0),
					   instr_named(instr, NAME_src1) };

	for (size_t i = 0; i < COUNT_OF(sources) && sources[i]; i++) {
		if (takes_sgpr && is_scalar(fn, sources[i]))
			takes_sgpr = false;
		else if (!operand_is_vgpr(sources[i]))
			move_to_vgpr(fn, sources[i]);
	}
}
