/* Vector values on their way into scalar registers, which no instruction can simply copy. */
#include "passes/sgpr_copies/sgpr_copies.h"
#include "passes/shared/constant_copy.h"

/* The constant or address that a move puts in a 32-bit or 64-bit register; else nullptr. */
static const Operand *constant_in(const Function *fn, Reg reg)
{
	const Instr *move = reg_definition(fn, reg);
	const Operand *value =
		move && instr_is(move, TRAIT_move_immediate) ? moved_value(move) : nullptr;
	const unsigned bits = class_bits(reg_class(fn, reg));

	return value && !is_reg(value) && (bits == 32 || bits == 64) ? value : nullptr;
}

static void build_scalar_move(Cursor cursor, Reg result, Operand value)
{
	const Function *fn = cursor.block->function;
	Opcode opcode = move_opcode_for(reg_class(fn, result));

	if (opcode == OP_S_MOV_B64 && is_imm(&value) && !fits_scalar_move(&fn->target, value.imm))
		opcode = OP_S_MOV_B64_IMM_PSEUDO;
	BUILD(cursor, opcode, def_operand(result), value);
}

RULE(BANK_PASSES, make_constant_scalar,
     "load a constant into the scalar register that needs it, in place of a copy from a vector "
     "one");
static Verdict make_constant_scalar(Pass *pass, Cursor cursor, const Operand *use, Reg result)
{
	const Function *fn = pass->fn;
	const Operand *constant = constant_in(fn, use->reg);
	const unsigned bits = class_bits(reg_class(fn, result));

	if (!constant)
		return UNRELATED;

	const bool takes_part = bits != class_bits(reg_class(fn, use->reg));

	if (takes_part && (!is_imm(constant) || !use->subreg || bits != 32))
		return DECLINE(pass, "no scalar move gives just that part of %s",
			       describe_operand(pass, constant));
	build_scalar_move(cursor, result,
			  takes_part ? read_part(fn, constant, use->subreg) : *constant);
	if (only_use(fn, use->reg))
		instr_erase(constant->parent);
	return APPLIED;
}

/* ---- Joins ---- */

UNCONDITIONAL_RULE(BANK_PASSES, copy_input_to_scalar,
		   "give a scalar PHI or REG_SEQUENCE a scalar copy of its vector input, to be "
		   "scored like any other");
static Verdict copy_input_to_scalar(Crossings *crossings, const Operand *input)
{
	Pass *pass = crossings->pass;
	Function *fn = pass->fn;
	Instr *join = input->parent;
	const Cursor cursor =
		instr_is_phi(join) ? cursor_for_phi_input(input) : cursor_before(join);
	const Reg scalar =
		reg_create(fn, class_in_bank(pass->target, reg_class(fn, input->reg), BANK_SGPR));
	Instr *copy = TRY_WITH(pass, make_constant_scalar, join, pass, cursor, input, scalar)
			      ? nullptr
			      : build_copy(cursor, scalar, read_whole(fn, input));

	operand_set_reg(input, scalar);
	if (copy)
		crossings_add(crossings, copy);
	return APPLIED;
}

void fix_scalar_join(Crossings *crossings, Instr *join)
{
	const Function *fn = crossings->pass->fn;

	if (!is_scalar(fn, &join->operands[0]))
		return;
	for_each_operand (input, join)
		if (is_virtual(input) && !is_implicit(input) && is_vector(fn, input))
			TRY_WITH(crossings->pass, copy_input_to_scalar, join, crossings, input);
}

/* ---- Copies ---- */

RULE(FIX_PASS, fill_m0_from_first_lane,
     "read the first lane of a vector value that is copied to $m0");
static Verdict fill_m0_from_first_lane(Pass *pass, Instr *copy)
{
	if (class_bits(operand_class(pass->fn, &copy->operands[1])) > 32)
		return DECLINE(pass, "%s is wider than $m0",
			       describe_operand(pass, &copy->operands[1]));
	copy_from_first_lane(copy);
	return APPLIED;
}

RULE(FIX_PASS, move_chain_unscored,
     "take what an AGPR or a physical VGPR feeds to the vector unit, however long the chain");
static Verdict move_chain_unscored(Crossings *crossings, Instr *copy)
{
	const Operand *source = &copy->operands[1];

	if (is_virtual(source) && !reg_is_agpr(crossings->pass->fn, source->reg))
		return DECLINE(crossings->pass, "%s is a virtual VGPR, so its score decides",
			       describe_operand(crossings->pass, source));
	crossings_move_now(crossings, copy);
	return APPLIED;
}

RULE(FIX_PASS, copy_constant_as_scalar,
     "turn a scalar copy of a vector constant into a scalar move");
static Verdict copy_constant_as_scalar(Pass *pass, Instr *copy)
{
	const Operand *source = &copy->operands[1], *constant = constant_in(pass->fn, source->reg);
	const Opcode opcode =
		constant ? opcode_related(constant->parent->opcode, RELATION_scalar_move)
			 : NO_OPCODE;

	if (!opcode || !is_imm(constant))
		return UNRELATED;
	if (source->subreg || class_bits(reg_class(pass->fn, source->reg)) !=
				      class_bits(reg_class(pass->fn, copy->operands[0].reg)))
		return DECLINE(pass, "it copies only part of the constant");
	operand_set_imm(source, constant->imm);
	instr_set_opcode(copy, opcode);
	return APPLIED;
}

bool fix_copy_to_scalar(Crossings *crossings, Instr *copy)
{
	Pass *pass = crossings->pass;
	const Operand *result = &copy->operands[0], *source = &copy->operands[1];

	if (result->reg == REG_M0) {
		TRY(pass, fill_m0_from_first_lane, copy);
		return false;
	}
	/* A physical result cannot change its bank, and nothing says that its source is uniform. */
	if (!is_virtual(result)) {
		if (!TRY_WITH(pass, make_constant_scalar, copy, pass, cursor_before(copy), source,
			      result->reg))
			return false;
		instr_erase(copy);
		return true;
	}
	if (!TRY_WITH(pass, move_chain_unscored, copy, crossings, copy) &&
	    !TRY(pass, copy_constant_as_scalar, copy))
		crossings_add(crossings, copy);
	return false;
}
