/* Stages that take operands, flags and notes off what remains. */
#include "src/mirreduce/stages.h"

static bool refers_to_ir(const MemoryOperand *memory)
{
	return memory->place == PLACE_IR_VALUE || memory->metadata.size;
}

static void detach_memory(Function *fn, Instr *instr)
{
	MemoryOperand *copies = ARENA_ARRAY(&fn->arena, MemoryOperand, instr->memory_count);

	for (unsigned i = 0; i < instr->memory_count; i++) {
		copies[i] = instr->memory[i];
		copies[i].metadata = STR("");
		if (copies[i].place == PLACE_IR_VALUE)
			copies[i].place = PLACE_UNKNOWN;
	}
	instr->memory = copies;
}

static void detach_instr(Function *fn, Instr *instr, Choice *choice)
{
	bool refers = instr->debug_location || instr->annotations;

	for (unsigned i = 0; i < instr->memory_count; i++)
		refers |= refers_to_ir(&instr->memory[i]);
	if (!refers || !is_chosen(choice))
		return;
	instr->debug_location = instr->annotations = nullptr;
	detach_memory(fn, instr);
}

/* These keep the embedded IR from being removed. */
void drop_ir_references(Surgery *surgery, Choice *choice)
{
	Function *fn = surgery->fn;

	for_each (object, &fn->frame.objects)
		if ((object->name.text.size || object->debug.variable.text.size) &&
		    is_chosen(choice)) {
			object->name = (Scalar){};
			object->debug = (DebugVariable){};
		}
	for_each_block (block, fn) {
		if ((block->ir_name.size || block->ir_number.size || block->attributes.size) &&
		    is_chosen(choice))
			block->ir_name = block->ir_number = block->attributes = STR("");
		for_each_instr (instr, block)
			detach_instr(fn, instr, choice);
	}
}

static void drop_spare_operands(Surgery *surgery, Instr *instr, Choice *choice)
{
	for (unsigned i = instr->operand_count; i-- > opcode_full_operand_count(instr->opcode);) {
		const Operand *operand = &instr->operands[i];

		if (!(is_implicit(operand) || operand->kind == OPERAND_REG_MASK) ||
		    is_tied(operand) || !is_chosen(choice))
			continue;
		if (is_def(operand) && is_virtual(operand))
			vector_push(&surgery->arena, &surgery->orphans, operand->reg);
		instr_remove_operand(instr, i);
	}
}

static void drop_sequence_parts(Instr *sequence, Choice *choice)
{
	enum { WITH_ONE_PART = 3 };

	for (unsigned i = sequence->operand_count - 1; i > 1; i -= 2)
		if (sequence->operand_count > WITH_ONE_PART && is_chosen(choice)) {
			instr_remove_operand(sequence, i);
			instr_remove_operand(sequence, i - 1);
		}
}

void drop_operands(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn)
		for_each_instr (instr, block)
			if (instr->opcode == OP_REG_SEQUENCE)
				drop_sequence_parts(instr, choice);
			else
				drop_spare_operands(surgery, instr, choice);
}

void drop_memory_operands(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn)
		for_each_instr (instr, block)
			if (instr->memory_count && is_chosen(choice))
				instr->memory_count = 0;
}

static void drop_instr_flags(Instr *instr, Choice *choice)
{
	const OperandFlags optional = FLAG_KILL | FLAG_DEAD | FLAG_RENAMABLE;

	if (instr->flags & ~(uint32_t)INSTR_BUNDLED && is_chosen(choice))
		instr->flags &= INSTR_BUNDLED;
	for_each_operand (operand, instr)
		if (operand->flags & optional && is_chosen(choice))
			operand_set_flags(operand, optional, false);
}

void drop_flags(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn)
		for_each_instr (instr, block)
			drop_instr_flags(instr, choice);
}

void drop_live_ins(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn) {
		uint32_t kept = 0;

		for_each (live_in, &block->live_ins)
			if (!is_chosen(choice))
				block->live_ins.items[kept++] = *live_in;
		block->live_ins.count = kept;
	}
}

/* Loading has numbered them without gaps, so it is enough to have the function printed. */
void renumber_registers(Surgery *surgery, Choice *choice)
{
	const Function *fn = surgery->fn;

	for (uint32_t i = 0; i < fn->regs.count; i++)
		if (fn->regs.items[i].written_number > i + 1) {
			is_chosen(choice);
			return;
		}
}
