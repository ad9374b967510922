/* The rules for every amdgcn instruction. */
#include "mir/verify/amdgcn/checks.h"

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
