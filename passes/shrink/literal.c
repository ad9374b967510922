/* The src0 of a 32-bit encoding takes a literal on any processor, which spares its move. */
#include "passes/shared/commute.h"
#include "passes/shared/legality.h"
#include "passes/shrink/shrink.h"

/* The constant that the one definition of a source moves into it; else nullptr. */
static const Operand *moved_constant(const Function *fn, const Operand *source)
{
	const Instr *move =
		source && is_virtual(source) ? reg_only_definition(fn, source->reg) : nullptr;

	if (!move || !instr_is(move, TRAIT_move_immediate) || move->operands[0].reg != source->reg)
		return nullptr;

	const Operand *constant = &move->operands[1];

	return is_imm(constant) || is_frame_index(constant) || is_global(constant) ? constant
										   : nullptr;
}

static Verdict fold_into_src0(Pass *pass, Instr *instr)
{
	const Operand *source = instr_named(instr, NAME_src0);
	const Operand *whole = moved_constant(pass->fn, source);
	Instr *move = whole->parent;
	const Reg reg = source->reg;
	const int skipped =
		(int)subreg_offset(source->subreg) - (int)subreg_offset(move->operands[0].subreg);
	Operand constant = *whole;

	if (skipped && (skipped < 0 || skipped >= 64 || !is_imm(whole)))
		return DECLINE(pass, "the part that %s names has no value as a literal",
			       describe_operand(pass, source));
	constant.imm >>= skipped;
	if (!operand_is_legal(instr, operand_index(source), &constant))
		return DECLINE(pass, "%s",
			       describe_objection(pass, instr, operand_index(source), &constant));
	operand_replace(source, constant);
	if (!reg_first_real_use(pass->fn, reg))
		instr_erase(move);
	return APPLIED;
}

SHRINK_RULE(fold_literal, "fold a moved constant into src0 of an instruction that was just shrunk");
static Verdict fold_literal(Pass *pass, Instr *instr)
{
	Verdict verdict = UNRELATED;

	if (moved_constant(pass->fn, instr_named(instr, NAME_src0)))
		verdict = fold_into_src0(pass, instr);
	if (verdict == APPLIED || !moved_constant(pass->fn, instr_named(instr, NAME_src1)))
		return verdict;
	if (!instr_commute(instr))
		return DECLINE(pass,
			       "only src0 takes a constant, and the sources cannot change places");
	verdict = fold_into_src0(pass, instr);
	if (verdict != APPLIED)
		instr_commute(instr);
	return verdict;
}

void shrink_literal(Pass *pass, Instr *instr)
{
	TRY(pass, fold_literal, instr);
}
