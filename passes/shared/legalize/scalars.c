/*
 * Vectors where only a scalar can stand.  Instruction selection has found such a value uniform, so
 * any active lane holds it.
 */
#include "passes/shared/legalize/operands.h"
#include "passes/shared/moves.h"

/* Reads every dword of the register, so that the operand can keep its subregister index. */
static void read_whole_from_first_lane(Function *fn, const Operand *operand)
{
	const Cursor cursor = cursor_before(operand->parent);
	const RegClass own = reg_class(fn, operand->reg);
	const unsigned dwords = class_bits(own) / 32;
	const Reg result = reg_create(fn, class_in_bank(&fn->target, own, BANK_SGPR));
	const Operand source = readable_by_lane(cursor, read_whole(fn, operand));

	if (dwords <= 1) {
		BUILD(cursor, OP_V_READFIRSTLANE_B32, def_operand(result), source);
	} else {
		Instr *sequence = BUILD(cursor, OP_REG_SEQUENCE, def_operand(result));

		for (unsigned i = 0; i < dwords; i++) {
			const Reg part = reg_create(fn, CLASS_SGPR_32);

			BUILD(cursor_before(sequence), OP_V_READFIRSTLANE_B32, def_operand(part),
			      read_part(fn, &source, dword_subreg(i)));
			append_dword(sequence, part, i);
		}
	}
	operand_set_reg(operand, result);
}

/* The lane reads after `earlier` run for the same lanes as `instr`, so they take its token. */
static void share_convergence_token(const Instr *instr, const Instr *earlier)
{
	for_each_operand (operand, instr) {
		const Instr *maker = is_use(operand)
					     ? reg_definition(instr_function(instr), operand->reg)
					     : nullptr;

		if (!maker || !instr_is(maker, TRAIT_convergence_token))
			continue;
		for (Instr *read = instr->previous; read != earlier; read = read->previous)
			if (instr_is_convergent(read))
				instr_append(read,
					     reg_operand(operand->reg, NO_SUBREG, FLAG_IMPLICIT));
	}
}

UNAVOIDABLE_RULE(BANK_PASSES, read_operand_from_first_lane,
		 "read a vector value from its first lane where only a scalar can stand");
static Verdict read_operand_from_first_lane(Pass *pass, const Operand *operand)
{
	Instr *instr = operand->parent;
	const Instr *earlier = instr->previous;
	const Reg vector = operand->reg;

	if (instr_is(instr, TRAIT_reads_lane_operands)) {
		const Reg scalar = reg_create(pass->fn, CLASS_SReg_32_XM0);

		build_first_lane(cursor_before(instr), scalar, operand);
		operand_replace(operand, use_operand(scalar));
	} else {
		read_whole_from_first_lane(pass->fn, operand);
		operand_constrain(pass->fn, operand, declared_class(operand));
	}
	share_convergence_token(instr, earlier);
	return APPLIED_AS(pass, "%s must be scalar, and %s is a vector",
			  describe_place(pass, instr, operand_index(operand)),
			  describe_reg(pass, vector));
}

void legalize_scalar_operands(Pass *pass, Instr *instr)
{
	for_each_operand (operand, instr)
		if (needs_scalar(operand))
			TRY_WITH(pass, read_operand_from_first_lane, instr, pass, operand);
}
