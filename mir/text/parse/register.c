/*
 * Registers, as operands and under the keys `registers` and `liveins`.  As in llc, the number that
 * a file gives a virtual register is only a label: they are numbered anew by first mention.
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
	if (name_matches("sgpr*_sgpr*", name))
		fail_at(scanner, loc,
			"there is no register $%.*s: SGPRs form tuples only in sequence, a pair "
			"from an "
			"even one and more from a multiple of four",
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

static Reg create_register(Parser *parser, Loc loc, uint32_t written_number, Str name)
{
	const Reg reg = reg_create(parser->fn, NO_CLASS);

	reg_info(parser->fn, reg)->loc = loc;
	reg_info(parser->fn, reg)->name = name;
	reg_info(parser->fn, reg)->written_number = written_number;
	vector_push(&parser->scratch, &parser->is_declared, false);
	return reg;
}

static Reg numbered_register(Parser *parser, Loc loc, uint32_t number)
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

static Reg parse_register(Parser *parser)
{
	if (peek(&parser->scanner) == '$')
		return parse_physical_register(parser);
	if (peek(&parser->scanner) == '_' && accept_word(&parser->scanner, STR("_")))
		return NO_REG;
	return parse_virtual_register(parser);
}

/* As the file writes it, without the `%`. */
static const char *written_name(Parser *parser, Reg reg)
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

static void declare(Parser *parser, Reg reg, Str name, Loc loc)
{
	VirtualReg *info = reg_info(parser->fn, reg);
	bool *is_declared = &parser->is_declared.items[reg_number(reg)];
	ClassMention mention = { reg, { name, loc }, nullptr };
	RegClass named_class = NO_CLASS;
	uint32_t bank = REGISTER_BANK_NONE;

	if (*is_declared && !parser->has_consent && str_equal(name, class_or_bank_name(info)))
		return;
	if (!(class_find(name, &named_class) && class_is_allocatable(named_class)) &&
	    !spelling_find(bank_spellings, name, &bank))
		named_class = find_former_class(parser, &mention);
	if (*is_declared && (named_class != info->reg_class || bank != info->bank))
		fail_at(&parser->scanner, loc, "%%%s is '%.*s' here but '%.*s' earlier",
			written_name(parser, reg), STR_ARG(name),
			STR_ARG(class_or_bank_name(info)));
	if (mention.reason || parser->has_consent)
		vector_push(&parser->scratch, &parser->class_mentions, mention);
	info->reg_class = named_class;
	info->bank = (uint8_t)bank;
	*is_declared = true;
}

static OperandFlags parse_flags(Scanner *scanner, OperandFlags flags)
{
	for (uint32_t flag; is_letter(peek(scanner)); flags |= flag) {
		const Loc loc = here(scanner);

		flag = take_spelling(scanner, operand_flag_spellings, "register flag");
		if ((flags & flag) == flag)
			fail_at(scanner, loc, "the operand has this flag already");
	}
	return flags;
}

static void require_virtual(Parser *parser, const Operand *operand, const char *what)
{
	if (!is_virtual(operand))
		fail_at(&parser->scanner, here(&parser->scanner),
			"only a virtual register can have %s", what);
}

static void parse_subreg(Parser *parser, Operand *operand)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	require_virtual(parser, operand, "a subregister index");

	const Str name = take_word(scanner);

	if (!subreg_find(name, &operand->subreg))
		fail_unknown(scanner, loc, "subregister index", name, subreg_nearest(name));
}

static void parse_class(Parser *parser, const Operand *operand)
{
	const Loc loc = here(&parser->scanner);

	require_virtual(parser, operand, "a class");
	declare(parser, operand->reg, take_name(&parser->scanner, "a register class"), loc);
}

/* After the parenthesis: tied-def N) | TYPE) */
static void parse_tie_or_type(Parser *parser, Operand *operand)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (!is_def(operand) && accept_word(scanner, STR("tied-def"))) {
		operand->tie = 1 + take_unsigned(scanner, "an operand's index", OPERAND_LIMIT);
	} else {
		require_virtual(parser, operand, "a type");

		const ValueType type = parse_type(parser);
		VirtualReg *info = reg_info(parser->fn, operand->reg);

		if (info->type.kind && !type_equal(info->type, type))
			fail_at(scanner, loc, "%%%s has a different type earlier",
				written_name(parser, operand->reg));
		info->type = type;
	}
	expect(scanner, ')');
}

static bool is_generic(const Parser *parser, Reg reg)
{
	return reg_is_virtual(reg) && !reg_class(parser->fn, reg) &&
	       parser->is_declared.items[reg_number(reg)];
}

/* FLAG... REGISTER [.SUBREG] [:CLASS] [(tied-def N) | (TYPE)] */
Operand parse_register_operand(Parser *parser, OperandFlags flags)
{
	Scanner *scanner = &parser->scanner;
	Operand operand = { .kind = OPERAND_REG, .loc = here(scanner) };

	operand.flags = parse_flags(scanner, flags);
	operand.reg = parse_register(parser);
	if (accept(scanner, '.'))
		parse_subreg(parser, &operand);
	if (peek(scanner) == ':' && scanner->at[1] != ':' && accept(scanner, ':'))
		parse_class(parser, &operand);
	if (accept(scanner, '('))
		parse_tie_or_type(parser, &operand);
	else if (is_def(&operand) && is_generic(parser, operand.reg))
		fail_at(scanner, operand.loc,
			"the definition of a generic register needs a type, such as (s32)");
	if (is_def(&operand) && is_kill(&operand))
		fail_at(scanner, operand.loc, "a definition cannot be 'killed'; it can be 'dead'");
	if (!is_def(&operand) && is_dead(&operand))
		fail_at(scanner, operand.loc, "a use cannot be 'dead'; it can be 'killed'");
	return operand;
}

static bool at_other_reference(const Scanner *scanner)
{
	static const Spelling prefixes[] = {
		SPELL("bb", 0),		 SPELL("subreg", 0),   SPELL("stack", 0),
		SPELL("fixed-stack", 0), SPELL("const", 0),    SPELL("jump-table", 0),
		SPELL("ir", 0),		 SPELL("ir-block", 0), SPELLINGS_END,
	};
	const char *end = skip_characters(scanner->at + 1, CHARACTER_IN_REGISTER);
	uint32_t unused;

	return *end == '.' && spelling_find(prefixes, str_between(scanner->at + 1, end), &unused);
}

bool at_register_operand(const Parser *parser)
{
	const Scanner *scanner = &parser->scanner;
	const char first = peek(scanner);
	uint32_t unused;

	if (first == '%')
		return is_digit(scanner->at[1]) || !at_other_reference(scanner);
	if (first == '_')
		return !is_word_character(scanner->at[1]);
	return first == '$' ||
	       (first >= 'a' && spelling_find(operand_flag_spellings, peek_word(scanner), &unused));
}

static Reg parse_scalar_register(Parser *parser, Scalar scalar, Reg (*parse)(Parser *))
{
	scan_scalar(&parser->scanner, scalar);

	const Reg reg = parse(parser);

	expect_end(&parser->scanner);
	return reg;
}

static void load_register_entry(Parser *parser, const RegisterEntry *entry)
{
	const Reg reg = numbered_register(parser, entry->loc, entry->id);

	if (parser->is_declared.items[reg_number(reg)])
		fail_at(&parser->scanner, entry->loc, "%%%u is listed twice", entry->id);
	declare(parser, reg, entry->class_name.text, entry->class_name.loc);
	reg_info(parser->fn, reg)->is_wwm = entry->flags.count;
	if (!entry->preferred.text.size)
		return;
	if (is_generic(parser, reg))
		fail_at(&parser->scanner, entry->preferred.loc,
			"a generic register cannot have a preferred register");

	const Reg preferred = parse_scalar_register(parser, entry->preferred, parse_register);

	reg_info(parser->fn, reg)->preferred = preferred;
}

void load_register_keys(Parser *parser)
{
	for_each (entry, &parser->keys->registers)
		load_register_entry(parser, entry);
}

void load_live_in_keys(Parser *parser)
{
	for_each (entry, &parser->keys->live_ins) {
		FunctionLiveIn live_in = {};

		live_in.physical =
			parse_scalar_register(parser, entry->physical, parse_physical_register);
		if (entry->virtual.text.size)
			live_in.virtual = parse_scalar_register(parser, entry->virtual,
								parse_virtual_register);
		vector_push(&parser->fn->arena, &parser->fn->live_ins, live_in);
	}
}

void check_register_classes(Parser *parser)
{
	for (uint32_t i = 0; i < parser->is_declared.count; i++)
		if (!parser->is_declared.items[i])
			fail_at(&parser->scanner, parser->fn->regs.items[i].loc,
				"%%%s is never given a register class",
				written_name(parser, virtual_reg(i)));
}
