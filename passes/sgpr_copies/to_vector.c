/* Copies from the scalar bank to the vector one are legal, but some can be spared. */
#include "passes/sgpr_copies/sgpr_copies.h"
#include "passes/shared/legality.h"

static Verdict check_reader(Pass *pass, const Instr *copy, const Operand *use)
{
	const Instr *reader = use->parent;
	const unsigned index = operand_index(use);

	if (reader->block != copy->block)
		return DECLINE(pass, "%s is read in another block", describe_reg(pass, use->reg));
	if (!opcode_is_target_specific(reader->opcode) ||
	    index >= opcode_operand_count(reader->opcode))
		return DECLINE(pass, "%s does not say which banks it can read %s from",
			       describe_opcode(pass, reader->opcode), describe_reg(pass, use->reg));
	if (!operand_is_legal(reader, index, &copy->operands[1]))
		return DECLINE(pass, "%s",
			       describe_objection(pass, reader, index, &copy->operands[1]));
	return APPLIED;
}

/* check_reader tried the source in its place, but on the constant bus the two count apart. */
static const Operand *first_crowded_use(const Function *fn, Reg reg)
{
	for_each_real_use (use, fn, reg)
		if (operand_objection(use->parent, operand_index(use), use) ==
		    OBJECTION_CONSTANT_BUS)
			return use;
	return nullptr;
}

RULE(BANK_PASSES, keep_copy_scalar,
     "leave a copy's result in the scalar bank when all its readers can take it from there");
static Verdict keep_copy_scalar(Pass *pass, Instr *copy)
{
	Function *fn = pass->fn;
	const Reg result = copy->operands[0].reg;
	const RegClass vector = reg_class(fn, result);
	const RegClass scalar = class_in_bank(pass->target, vector, BANK_SGPR);

	if (!scalar || !reg_is_virtual(result) || !is_virtual(&copy->operands[1]))
		return UNRELATED;
	for_each_real_use (use, fn, result)
		if (check_reader(pass, copy, use) != APPLIED)
			return DECLINED;
	reg_set_class(fn, result, scalar);

	const Operand *crowded = first_crowded_use(fn, result);

	if (!crowded)
		return APPLIED;
	reg_set_class(fn, result, vector);
	return DECLINE(pass, "the constant bus of %s has no room for both the copy and its source",
		       describe_opcode(pass, crowded->parent->opcode));
}

bool try_keeping_scalar(Pass *pass, Instr *copy)
{
	return copy->block && copies_to_vector(pass->fn, copy) && TRY(pass, keep_copy_scalar, copy);
}

/* Makes `input` name a new register of `bank`, which `opcode` fills from `source`. */
static void relay(const Operand *input, Bank bank, Opcode opcode, Operand source)
{
	Function *fn = instr_function(input->parent);
	const Reg relayed =
		reg_create(fn, class_in_bank(&fn->target, operand_class(fn, input), bank));

	BUILD(cursor_before(input->parent), opcode, def_operand(relayed), source);
	operand_set_reg(input, relayed);
	operand_set_subreg(input, NO_SUBREG);
}

static Opcode agpr_write_for(const Function *fn, const Operand *value)
{
	return class_bits(operand_class(fn, value)) == 32 ? OP_V_ACCVGPR_WRITE_B32_e64 : OP_COPY;
}

RULE(FIX_PASS, build_in_vector_bank,
     "copy the inputs of a scalar REG_SEQUENCE to the vector bank, in place of its result");
static Verdict build_in_vector_bank(Pass *pass, Instr *sequence, Instr *copy)
{
	Function *fn = pass->fn;
	const Reg result = copy->operands[0].reg;
	const RegClass vector = reg_class(fn, result);

	if (copy->operands[1].subreg)
		return DECLINE(pass, "only %s is copied",
			       describe_operand(pass, &copy->operands[1]));
	if (class_bits(vector) != class_bits(reg_class(fn, sequence->operands[0].reg)))
		return DECLINE(pass, "%s is of another width", describe_reg(pass, result));
	reg_set_class(fn, sequence->operands[0].reg, vector);
	operand_set_reg(&sequence->operands[0], result);
	for_each_input (input, sequence) {
		relay(input, BANK_VGPR, OP_COPY, read_ahead(input));
		/* An AGPR can be written only from a VGPR. */
		if (class_is_agpr(vector))
			relay(input, BANK_AGPR, agpr_write_for(fn, input),
			      killed_operand(input->reg));
	}
	instr_erase(copy);
	return APPLIED;
}

void try_building_in_vector_bank(Pass *pass, Instr *sequence)
{
	const Operand *use =
		sequence->block ? only_use(pass->fn, sequence->operands[0].reg) : nullptr;

	if (use && copies_to_vector(pass->fn, use->parent) &&
	    is_virtual(&use->parent->operands[0]) && !try_keeping_scalar(pass, use->parent))
		TRY_WITH(pass, build_in_vector_bank, sequence, pass, sequence, use->parent);
}
