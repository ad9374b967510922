#include "mir/text/upgrade/operand_edits.h"

unsigned explicit_operands_read(const Parser *parser)
{
	unsigned count = 0;

	while (count < parser->operands.count && !is_implicit(&parser->operands.items[count]))
		count++;
	return count;
}

static const char *text_at(const Parser *parser, Loc loc)
{
	return parser->scanner.origin + (loc - parser->scanner.origin_loc);
}

Str written_digits(const Parser *parser, const Operand *operand)
{
	const char *start = text_at(parser, operand->loc);

	return str_between(start, skip_characters(start, CHARACTER_IN_WORD));
}

void insert_operand(Parser *parser, unsigned index, Operand operand, const char *reason)
{
	const bool is_last = index == parser->operands.count;

	operand.loc = is_last ? loc_of(&parser->scanner, parser->operands_end)
			      : parser->operands.items[index].loc;
	if (is_last)
		put_text(&parser->text, index > parser->result_count ? ", " : " ");
	if (is_imm(&operand))
		put_signed(&parser->text, operand.imm);
	else
		put_format(&parser->text, "%s $%.*s",
			   spelling_of(operand_flag_spellings, operand.flags).data,
			   STR_ARG(physical_name(operand.reg)));
	if (!is_last)
		put_text(&parser->text, ", ");
	revise(parser, (Revision){ operand.loc, 0, keep_text(parser), reason });
	vector_push(&parser->scratch, &parser->operands, operand);

	Operand *items = parser->operands.items;

	memmove(items + index + 1, items + index,
		(parser->operands.count - 1 - index) * sizeof *items);
	items[index] = operand;
}

void remove_operand(Parser *parser, unsigned index, const char *reason)
{
	const Str digits = written_digits(parser, &parser->operands.items[index]);
	const char *comma = digits.data;

	while (comma > parser->opcode_text.data && *comma != ',')
		comma--;
	revise_text(parser, str_between(comma, str_end(digits)), STR(""), reason);
	vector_remove(&parser->operands, index);
}

void set_operand(Parser *parser, Operand *operand, int64_t value, const char *reason)
{
	if (operand->imm == value)
		return;
	operand->imm = value;
	put_signed(&parser->text, value);
	revise_text(parser, written_digits(parser, operand), keep_text(parser), reason);
}
