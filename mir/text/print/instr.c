/* One instruction.  What can be inferred from the opcode is left out. */
#include "mir/text/print/printer.h"
#include "mir/text/syntax/asm_words.h"
#include "mir/text/syntax/delay.h"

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

/* Operands that must agree in type show it once.  `shown` has a bit for each type variable. */
static bool shows_type(const Instr *instr, unsigned index, unsigned *shown)
{
	const Operand *operand = &instr->operands[index];

	if (!is_virtual(operand) || !reg_info(instr_function(instr), operand->reg)->type.kind)
		return false;

	const int variable = type_variable(opcode_operand_type(instr->opcode, index));

	if (variable == NO_TYPE_VARIABLE || instr_is(instr, TRAIT_variadic))
		return true;

	const unsigned before = *shown;

	*shown |= 1U << variable;
	return *shown != before;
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

	if (is_imm(operand) && opcode_takes_subreg_index(instr->opcode, index))
		print_subreg_index(out, operand->imm);
	else if (is_imm(operand) && instr->opcode == OP_S_DELAY_ALU && index == 0)
		put_delay(out, operand->imm);
	else
		print_operand(out, operand, style);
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

/* Returns the index of the next operand that takes a comment, or 0 if none does. */
static unsigned explain_asm_operand(Buffer *out, const Operand *operand)
{
	if (!is_imm(operand))
		return 0;
	if (operand_index(operand) == ASM_FLAGS_OPERAND) {
		put_asm_flags_comment(out, (uint32_t)operand->imm);
		return ASM_FIRST_GROUP;
	}
	put_asm_group_comment(out, asm_group(operand));
	return asm_group_end(operand);
}

void print_instr(Buffer *out, const Instr *instr)
{
	OperandStyle style = { .is_result = true, .shows_tie = has_undeclared_ties(instr) };
	unsigned index = 0, types_shown = 0;
	unsigned commented = instr_is_inline_asm(instr) ? ASM_FLAGS_OPERAND : OPERAND_LIMIT;

	for (; index < instr->operand_count && is_def(&instr->operands[index]) &&
	       !is_implicit(&instr->operands[index]);
	     index++) {
		if (index)
			put_str(out, STR(", "));
		style.shows_type = shows_type(instr, index, &types_shown);
		print_operand(out, &instr->operands[index], style);
	}
	if (index)
		put_str(out, STR(" = "));
	put_spelled_flags(out, instr_flag_spellings, instr->flags & ~(uint32_t)INSTR_BUNDLED);
	put_str(out, opcode_name(instr->opcode));

	const unsigned first_argument = index;

	for (style.is_result = false; index < instr->operand_count; index++) {
		if (index > first_argument)
			put_char(out, ',');
		put_char(out, ' ');
		style.shows_type = shows_type(instr, index, &types_shown);
		print_argument(out, instr, index, style);
		if (index == commented)
			commented = explain_asm_operand(out, &instr->operands[index]);
	}
	print_trailers(out, instr, index > first_argument);
}
