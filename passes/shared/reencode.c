#include "passes/shared/reencode.h"

#include "passes/shared/physical.h"

static Operand value_named(OperandName name, const Instr *original, const NamedOperand *given,
			   size_t count)
{
	const Operand *own = instr_named(original, name);

	for (size_t i = 0; i < count; i++)
		if (given[i].name == name)
			return given[i].value;
	return own ? *own : imm_operand(0);
}

/* An undef read may have no value to read, so the flag has to stay. */
static void inherit_undef(const Instr *instr, const Instr *original)
{
	for_each_operand (operand, instr) {
		if (!is_implicit(operand) || is_def(operand))
			continue;

		const Operand *own = instr_find_use(original, operand->reg);

		if (own && is_undef(own))
			operand_set_flags(operand, FLAG_UNDEF, true);
	}
}

Instr *build_reencoded(Instr *original, Opcode opcode, const NamedOperand *given, size_t count)
{
	Instr *instr = build(cursor_before(original), opcode, nullptr, 0);

	for (unsigned i = 0; i < opcode_operand_count(opcode); i++)
		instr_append(instr,
			     value_named(opcode_operand(opcode, i)->name, original, given, count));
	instr_copy_flags(instr, original);
	inherit_undef(instr, original);
	return instr;
}

const Operand *operand_lost_in(const Instr *original, Opcode opcode)
{
	for (unsigned i = opcode_def_count(original->opcode);
	     i < opcode_operand_count(original->opcode); i++) {
		const Operand *operand = &original->operands[i];
		const OperandInfo *info = opcode_operand(original->opcode, i);
		const bool is_unset =
			is_imm(operand) && !operand->imm &&
			(info->type == TYPE_modifiers || info->type == TYPE_immediate);

		if (!is_unset && !opcode_has_operand(opcode, info->name))
			return operand;
	}
	for (unsigned i = opcode_full_operand_count(original->opcode); i < original->operand_count;
	     i++)
		if (is_def(&original->operands[i]) && result_may_be_read(&original->operands[i]))
			return &original->operands[i];
	return nullptr;
}
