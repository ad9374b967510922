/* What the encodings of scalar arithmetic can express. */
#include "mir/verify/amdgcn/checks.h"

static void check_one_literal(Verifier *verifier, const Instr *instr)
{
	const Operand *first = instr_named(instr, NAME_src0),
		      *second = instr_named(instr, NAME_src1);

	if (is_literal(first) && is_literal(second) && !operand_equal(first, second))
		complain_of(verifier, second,
			    "a register or inline constant, as the one literal is %s",
			    operand_text(verifier, first));
}

static void check_short_constant(Verifier *verifier, const Instr *instr)
{
	const Operand *constant = instr_named(instr, NAME_simm16);
	const bool is_unsigned = instr_is(instr, TRAIT_unsigned_short_constant);

	if (instr_is(instr, TRAIT_branch)) {
		if (constant->kind != OPERAND_BLOCK)
			complain_of(verifier, constant, "a block");
	} else if (is_imm(constant) && !(is_unsigned ? fits_unsigned(constant->imm, 16)
						     : fits_signed(constant->imm, 16))) {
		complain_of(verifier, constant, is_unsigned ? "0 to 65535" : "-32768 to 32767");
	}
}

/* gfx1250 misreads this register in a 64-bit scalar operation. */
static void check_scratch_base_read(Verifier *verifier, const Instr *instr)
{
	const Operand *result = instr_named(instr, NAME_sdst);
	const bool is_wide =
		instr->opcode == OP_S_BITCMP0_B64 || instr->opcode == OP_S_BITCMP1_B64 ||
		(result && is_reg(result) && reg_class(verifier->fn, result->reg) == CLASS_SReg_64);

	for_each_operand (operand, instr)
		if (is_wide && is_use(operand) && operand->reg == REG_SRC_FLAT_SCRATCH_BASE_HI)
			complain_of(verifier, operand, "a copy of it in a 64-bit operation on %s",
				    processor_text(verifier));
}

void check_scalar_instr(Verifier *verifier, const Instr *instr)
{
	if (instr_is(instr, TRAIT_sop2) || instr_is(instr, TRAIT_sopc))
		check_one_literal(verifier, instr);
	if (instr_is(instr, TRAIT_sopk))
		check_short_constant(verifier, instr);
	if (subtarget_has(verifier->target, FEATURE_gfx1250_insts))
		check_scratch_base_read(verifier, instr);
}
