/* One instruction.  What can be inferred from the opcode is left out. */
#include "mir/text/print/printer.h"
#include "mir/text/syntax/asm_words.h"
#include "mir/text/syntax/delay.h"

void print_flags(Buffer *out, const Spelling *table, uint32_t flags)
{
	for (const Spelling *flag = table; flags && flag->name.size; flag++) {
		if ((flags & flag->value) != flag->value)
			continue;
		put_str(out, flag->name);
		put_char(out, ' ');
		flags &= ~flag->value;
	}
}

static bool has_undeclared_ties(const Instr *instr)
{
	const Signature *signature = opcode_signature(instr->opcode);

	for (unsigned i = 0; i < instr->operand_count; i++) {
		const int declared = i < signature->operand_count
					     ? operand_info[signature->operands + i].tied_to
					     : -1;

		if (instr->operands[i].tie != declared + 1 && is_use(&instr->operands[i]))
			return true;
	}
	return false;
}

/* Operands that must agree in type show it once.  `shown` has a bit for each such group. */
static bool shows_type(const Instr *instr, unsigned index, unsigned *shown)
{
	const Operand *operand = &instr->operands[index];

	if (!is_virtual(operand) || !reg_info(instr_function(instr), operand->reg)->type.kind)
		return false;

	const OperandType type = opcode_operand_type(instr->opcode, index);

	if (type < TYPE_generic0 || type > TYPE_generic5 || instr_is(instr, TRAIT_variadic))
		return true;

	const unsigned before = *shown;

	*shown |= 1U << (type - TYPE_generic0);
	return *shown != before;
}

static bool holds_subreg_index(Opcode opcode, unsigned index)
{
	switch (opcode) {
	case OP_REG_SEQUENCE:
		return index > 1 && index % 2 == 0;
	case OP_EXTRACT_SUBREG:
		return index == 2;
	case OP_INSERT_SUBREG:
	case OP_SUBREG_TO_REG:
		return index == 3;
	default:
		return false;
	}
}

static void print_subreg_index(Buffer *out, int64_t index)
{
	put_text(out, "%subreg.");
	if (index > 0 && index < SUB_COUNT)
		put_str(out, subreg_name((Subreg)index));
	else
		put_unsigned(out, (uint64_t)index);
}

static void print_argument(Buffer *out, const Instr *instr, unsigned index, OperandStyle style)
{
	const Operand *operand = &instr->operands[index];

	if (is_imm(operand) && holds_subreg_index(instr->opcode, index))
		print_subreg_index(out, operand->imm);
	else if (is_imm(operand) && instr->opcode == OP_S_DELAY_ALU && index == 0)
		put_delay(out, operand->imm);
	else
		print_styled_operand(out, operand, style);
}

static void print_trailers(Buffer *out, const Instr *instr, bool needs_comma)
{
	if (instr->annotations) {
		put_text(out, needs_comma ? ", " : " ");
		put_str(out, instr->annotations->text);
	}
	if (instr->debug_location) {
		put_text(out, needs_comma || instr->annotations ? ", " : " ");
		put_text(out, "debug-location ");
		put_str(out, instr->debug_location->text);
	}
	for (unsigned i = 0; i < instr->memory_count; i++) {
		put_text(out, i ? ", " : " :: ");
		print_memory(out, instr_function(instr), &instr->memory[i]);
	}
}

void print_instr(Buffer *out, const Instr *instr)
{
	OperandStyle style = { .is_result = true, .shows_tie = has_undeclared_ties(instr) };
	unsigned index = 0, types_shown = 0;
	unsigned commented = instr_is_inline_asm(instr) ? 1 : OPERAND_LIMIT;

	for (; index < instr->operand_count && is_def(&instr->operands[index]) &&
	       !is_implicit(&instr->operands[index]);
	     index++) {
		if (index)
			put_str(out, STR(", "));
		style.shows_type = shows_type(instr, index, &types_shown);
		print_styled_operand(out, &instr->operands[index], style);
	}
	if (index)
		put_str(out, STR(" = "));
	print_flags(out, instr_flag_spellings, instr->flags & ~(uint32_t)INSTR_BUNDLED);
	put_str(out, opcode_name(instr->opcode));

	const unsigned first_argument = index;

	for (style.is_result = false; index < instr->operand_count; index++) {
		if (index > first_argument)
			put_char(out, ',');
		put_char(out, ' ');
		style.shows_type = shows_type(instr, index, &types_shown);
		print_argument(out, instr, index, style);
		if (index == commented)
			commented = print_asm_comment(out, instr, index);
	}
	print_trailers(out, instr, index > first_argument);
}
