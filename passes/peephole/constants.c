/* Fold constants that the same block defines into copies, which become moves. */

#include "passes/peephole/peephole.h"
#include "passes/shared/constant_copy.h"
#include "passes/shared/reuse.h"

RULE("peephole-opt", reuse_move, "erase a new move that repeats the one it came from");
static Verdict reuse_move(Peephole *all, Instr *move, const Instr *original)
{
	Pass *pass = all->pass;
	const Reg kept = original->operands[0].reg, dropped = move->operands[0].reg;

	if (reg_class(pass->fn, kept) != reg_class(pass->fn, dropped))
		return DECLINE(pass, "%s is of another class", describe_reg(pass, kept));
	instr_erase(move);
	reg_replace(pass->fn, dropped, kept);
	vector_push(pass->scratch, &all->prolonged, kept);
	return APPLIED;
}

static bool fold_into_copy(Peephole *all, Instr *copy, const Instr *definition, int64_t constant)
{
	Pass *pass = all->pass;

	if (!fold_constant_into_copy(pass, copy, constant))
		return false;
	if (instrs_compute_alike(copy, definition))
		TRY_WITH(pass, reuse_move, copy, all, copy, definition);
	return true;
}

static bool is_local_constant(const Peephole *all, const Operand *operand)
{
	return is_use(operand) && is_virtual(operand) &&
	       reg_number(operand->reg) < all->reg_count &&
	       all->constant_seen_in[reg_number(operand->reg)] == operand->parent->block;
}

void fold_local_constants(Peephole *all, Instr *instr)
{
	int64_t constant;

	if (defined_constant(instr, &constant)) {
		all->constant_seen_in[reg_number(instr->operands[0].reg)] = instr->block;
		return;
	}
	if (!instr_is_copy(instr) &&
	    !(instr_is(instr, TRAIT_vop3) && opcode_related(instr->opcode, RELATION_add_literal)))
		return;
	for (unsigned i = 0; i < opcode_operand_count(instr->opcode); i++) {
		const Operand *use = &instr->operands[i];
		const Instr *definition =
			is_local_constant(all, use) ? reg_definition(all->fn, use->reg) : nullptr;

		if (definition && defined_constant(definition, &constant) &&
		    (instr_is_copy(instr) ? fold_into_copy(all, instr, definition, constant)
					  : fold_into_multiply_add(all, use, constant)))
			return;
	}
}
