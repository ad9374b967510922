#include "mir/build.h"

Instr *build(Cursor cursor, Opcode opcode, const Operand *operands, size_t count)
{
	const unsigned implicit = opcode_full_operand_count(opcode) - opcode_operand_count(opcode);
	Instr *instr = instr_create(cursor, opcode,
				    MAX(opcode_operand_count(opcode), (unsigned)count) + implicit);

	instr_append_implicit_operands(instr);
	for (size_t i = 0; i < count; i++)
		instr_append(instr, operands[i]);
	return instr;
}

Instr *build_clone(Cursor cursor, const Instr *original)
{
	Instr *clone = instr_create(cursor, original->opcode, original->operand_count);

	for_each_operand (operand, original)
		instr_insert_operand(clone, clone->operand_count, *operand);
	for_each_operand (operand, original)
		if (is_def(operand) && is_tied(operand))
			operands_tie(&clone->operands[operand_index(operand)],
				     &clone->operands[operand->tie - 1]);
	clone->annotations = original->annotations;
	instr_share_memory(clone, original);
	instr_copy_flags(clone, original);
	return clone;
}
