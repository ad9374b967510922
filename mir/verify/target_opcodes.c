/* The rules for every amdgcn instruction, and those for scalar arithmetic. */
#include "mir/encoding.h"
#include "mir/verify/verifier.h"

static bool takes_only_inline(OperandType type)
{
	return (type >= TYPE_inline_i16 && type <= TYPE_split_barrier) ||
	       (type >= TYPE_accumulator_i32 && type <= TYPE_accumulator_f64);
}

static void check_inline_operands(Verifier *verifier, const Instr *instr)
{
	const unsigned declared = opcode_operand_count(instr->opcode);
	const OperandInfo *infos = opcode_operand(instr->opcode, 0);

	for (unsigned i = opcode_def_count(instr->opcode); i < declared; i++) {
		const Operand *operand = &instr->operands[i];

		if (!is_reg(operand) && takes_only_inline(infos[i].type) &&
		    !operand_is_inline(verifier->target, operand, infos[i].type))
			complain_of(verifier, operand,
				    "an inline constant: -16 to 64, or a float such as 0.5 or 4.0");
	}
}

static void check_exec_use(Verifier *verifier, const Instr *instr)
{
	for (unsigned i = instr->operand_count; i--;) {
		const Operand *operand = &instr->operands[i];

		if (is_implicit(operand) && !is_def(operand) && operand->reg == REG_EXEC)
			return;
	}
	complain(verifier, instr->loc, "%s works on the active lanes; expected 'implicit $exec'",
		 opcode_text(verifier, instr));
}

static bool works_on_active_lanes(const Instr *instr)
{
	if (instr_is(instr, TRAIT_valu))
		return !instr_is(instr, TRAIT_names_its_lane);
	return !instr_is(instr, TRAIT_salu) && !instr_is(instr, TRAIT_smem) &&
	       !instr_is(instr, TRAIT_generic);
}

static bool is_literal(const Operand *source)
{
	return !is_reg(source) && !is_frame_index(source) && !operand_is_inline_in_place(source);
}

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

static void check_scalar_instr(Verifier *verifier, const Instr *instr)
{
	if (instr_is(instr, TRAIT_sop2) || instr_is(instr, TRAIT_sopc))
		check_one_literal(verifier, instr);
	if (instr_is(instr, TRAIT_sopk))
		check_short_constant(verifier, instr);
	if (subtarget_has(verifier->target, FEATURE_gfx1250_insts))
		check_scratch_base_read(verifier, instr);
}

void check_target_instr(Verifier *verifier, const Instr *instr)
{
	check_inline_operands(verifier, instr);
	if (works_on_active_lanes(instr))
		check_exec_use(verifier, instr);
	if (instr_is(instr, TRAIT_valu))
		check_vector_instr(verifier, instr);
	if (instr_is(instr, TRAIT_salu))
		check_scalar_instr(verifier, instr);
	check_memory_instr(verifier, instr);
	if (instr->opcode == OP_G_AMDGPU_WAVE_ADDRESS &&
	    (!is_reg(&instr->operands[1]) || is_virtual(&instr->operands[1])))
		complain_of(verifier, &instr->operands[1], "a physical register");
}
