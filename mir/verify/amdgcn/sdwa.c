/* SDWA: vector instructions that read and write a byte or a word of a register. */
#include "mir/verify/amdgcn/checks.h"

static void check_selections(Verifier *verifier, const Instr *instr)
{
	static const OperandName names[] = { NAME_dst_sel, NAME_src0_sel, NAME_src1_sel };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if ((uint64_t)instr_named_imm(instr, names[i]) > SELECT_DWORD)
			complain_of(verifier, instr_named(instr, names[i]),
				    "a byte (0 to 3), a word (4, 5) or the dword (6)");
}

static void check_values(Verifier *verifier, const Instr *instr)
{
	static const OperandName names[] = { NAME_vdst, NAME_src0, NAME_src1, NAME_src2 };
	const bool takes_scalars = subtarget_has(verifier->target, FEATURE_sdwa_scalar);

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const Operand *value = instr_named(instr, names[i]);

		if (value && (!is_reg(value) ||
			      !(takes_scalars ||
				class_banks(reg_class(verifier->fn, value->reg)) & BANK_VGPR)))
			complain_of(verifier, value, "%s in SDWA on %s",
				    takes_scalars ? "a register" : "a VGPR",
				    processor_text(verifier));
	}
}

static void expect_zero(Verifier *verifier, const Instr *instr, OperandName name)
{
	const Operand *operand = instr_named(instr, name);

	if (operand && (!is_imm(operand) || operand->imm))
		complain_of(verifier, operand, "0, as %s cannot encode it here",
			    processor_text(verifier));
}

static void check_modifiers(Verifier *verifier, const Instr *instr)
{
	const Opcode plain = opcode_related(instr->opcode, RELATION_without_sdwa);
	const bool lacks_output_modifiers =
		opcode_is(plain, TRAIT_vopc) &&
		!subtarget_has(verifier->target, FEATURE_sdwa_out_mods_vopc);

	if (lacks_output_modifiers)
		expect_zero(verifier, instr, NAME_clamp);
	if (lacks_output_modifiers || !subtarget_has(verifier->target, FEATURE_sdwa_omod))
		expect_zero(verifier, instr, NAME_omod);
	if (instr_is(instr, TRAIT_sdwa_without_modifiers) &&
	    instr_named_imm(instr, NAME_src0_modifiers) &
		    (MODIFIER_NEG | MODIFIER_ABS | MODIFIER_SEXT))
		complain_of(verifier, instr_named(instr, NAME_src0_modifiers),
			    "no neg, abs or sext on an 8-bit float");
}

/* The rest of the result comes from an implicit operand that shares its register. */
static void check_preserved_value(Verifier *verifier, const Operand *result)
{
	if (!is_tied(result) || !is_implicit(operand_tied_to(result))) {
		refuse_operand(verifier, result,
			       "a tie to an implicit use, whose other bits it keeps");
		return;
	}

	const Operand *preserved = operand_tied_to(result);

	if (is_physical(preserved) && preserved->reg != result->reg)
		complain_of(verifier, preserved, "%s, to which it is tied",
			    operand_text(verifier, result));
}

void check_sdwa(Verifier *verifier, const Instr *instr)
{
	const Operand *result = instr_named(instr, NAME_vdst);

	if (result && instr_named_imm(instr, NAME_dst_unused) == UNUSED_PRESERVE)
		check_preserved_value(verifier, result);
	if (!subtarget_has(verifier->target, FEATURE_sdwa)) {
		complain(verifier, instr->loc, "%s needs SDWA, which %s does not have",
			 opcode_text(verifier, instr), processor_text(verifier));
		return;
	}
	check_selections(verifier, instr);
	check_values(verifier, instr);
	check_modifiers(verifier, instr);
}
