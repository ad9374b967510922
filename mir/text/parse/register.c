/*
 * The names of registers, and the classes of virtual ones.  As in llc, the number that a file gives
 * a virtual register is only a label: they are numbered anew by first mention.
 */
#include "mir/edit.h"
#include "mir/text/upgrade/upgrade.h"

static Str take_register_name(Scanner *scanner)
{
	const Str name =
		str_between(scanner->at, skip_characters(scanner->at, CHARACTER_IN_REGISTER));

	advance_to(scanner, str_end(name));
	return name;
}

[[noreturn]] static void fail_register(Scanner *scanner, Loc loc, Str name)
{
	if (!name.size)
		fail_at(scanner, loc, "expected a register's name straight after '$'");
	if (name_matches("sgpr*_sgpr*", name))
		fail_at(scanner, loc,
			"there is no register $%.*s: SGPRs form tuples only in sequence, a pair "
			"from an even one and more from a multiple of four",
			STR_ARG(name));
	fail_unknown(scanner, loc, "amdgcn register", name, physical_nearest(name));
}

Reg parse_physical_register(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	Reg reg = NO_REG;

	if (!accept_prefix(scanner, STR("$")))
		fail_expected(scanner, "a physical register such as $vgpr0");

	const Str name = take_register_name(scanner);

	if (!physical_find(name, &reg) && !str_equal(name, STR("noreg")))
		fail_register(scanner, loc, name);
	return reg;
}

void reserve_registers(Parser *parser, uint32_t count, uint32_t named)
{
	/* Passes add a few of their own. */
	if (count > parser->fn->regs.capacity)
		vector_reserve(&parser->fn->arena, &parser->fn->regs, count + count / 8 + 4);
	map_reserve(&parser->scratch, &parser->register_names, named);
}

static Reg create_register(Parser *parser, Loc loc, uint32_t written_number, Str name)
{
	const Reg reg = reg_create(parser->fn, NO_CLASS);

	reg_info(parser->fn, reg)->loc = loc;
	reg_info(parser->fn, reg)->name = name;
	reg_info(parser->fn, reg)->written_number = written_number;
	vector_push(&parser->scratch, &parser->is_declared, false);
	return reg;
}

Reg numbered_register(Parser *parser, Loc loc, uint32_t number)
{
	uint32_t *slot = parser_slot(parser, &parser->register_numbers, number);

	if (!*slot)
		*slot = create_register(parser, loc, number + 1, (Str){});
	return *slot;
}

Reg parse_virtual_register(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (peek(scanner) != '%' || !is_word_character(scanner->at[1]) || scanner->at[1] == '.')
		fail_expected(scanner, "a register");
	scanner->at++;
	if (is_digit(peek(scanner))) {
		const uint32_t number = take_token_number(scanner, "a register's number");

		advance_to(scanner, scanner->at);
		return numbered_register(parser, loc, number);
	}

	const Str name = take_register_name(scanner);
	uint32_t *slot = map_slot(&parser->scratch, &parser->register_names, name);

	if (!*slot)
		*slot = create_register(parser, loc, 0, name);
	return *slot;
}

Reg parse_register(Parser *parser)
{
	if (peek(&parser->scanner) == '$')
		return parse_physical_register(parser);
	if (peek(&parser->scanner) == '_' && accept_word(&parser->scanner, STR("_")))
		return NO_REG;
	return parse_virtual_register(parser);
}

const char *written_name(Parser *parser, Reg reg)
{
	const Str name = reg_info(parser->fn, reg)->name;

	if (name.size)
		return arena_copy(&parser->scratch, name).data;
	return arena_format(&parser->scratch, "%u", reg_info(parser->fn, reg)->written_number - 1)
		.data;
}

static RegClass find_former_class(Parser *parser, ClassMention *mention)
{
	const Scalar name = mention->name;
	RegClass found = upgrade_class(parser, name.text, &mention->reason);

	if (found)
		return found;
	if (class_find(name.text, &found))
		fail_at(&parser->scanner, name.loc,
			"class %.*s is not allocatable, so no virtual register can have it",
			STR_ARG(name.text));
	fail_unknown(&parser->scanner, name.loc, "amdgcn register class", name.text,
		     class_nearest(name.text));
}

void declare_register(Parser *parser, Reg reg, Scalar written)
{
	const Str name = written.text;
	VirtualReg *info = reg_info(parser->fn, reg);
	bool *is_declared = &parser->is_declared.items[reg_number(reg)];
	ClassMention mention = { reg, written, nullptr };
	RegClass named_class = NO_CLASS;
	uint32_t bank = REGISTER_BANK_NONE;

	if (*is_declared && !parser->has_consent && str_equal(name, class_or_bank_name(info)))
		return;
	if (!(class_find(name, &named_class) && class_is_allocatable(named_class)) &&
	    !spelling_find(bank_spellings, name, &bank))
		named_class = find_former_class(parser, &mention);
	if (*is_declared && (named_class != info->reg_class || bank != info->bank))
		fail_at(&parser->scanner, written.loc, "%%%s is '%.*s' here but '%.*s' earlier",
			written_name(parser, reg), STR_ARG(name),
			STR_ARG(class_or_bank_name(info)));
	if (mention.reason || parser->has_consent)
		vector_push(&parser->scratch, &parser->class_mentions, mention);
	info->reg_class = named_class;
	info->bank = (uint8_t)bank;
	*is_declared = true;
}

bool is_generic_register(const Parser *parser, Reg reg)
{
	return reg_is_virtual(reg) && !reg_class(parser->fn, reg) &&
	       parser->is_declared.items[reg_number(reg)];
}

void check_register_classes(Parser *parser)
{
	for (uint32_t i = 0; i < parser->is_declared.count; i++)
		if (!parser->is_declared.items[i])
			fail_at(&parser->scanner, parser->fn->regs.items[i].loc,
				"%%%s is never given a register class",
				written_name(parser, virtual_reg(i)));
}
