/* A register as an operand, with all that may stand around it. */
#include "mir/text/parse/parser.h"

/* Whether a `%` starts something other than a register's name, such as "%bb.1". */
static bool at_other_reference(const Scanner *scanner)
{
	static const Spelling prefixes[] = {
		SPELL("bb", 0),		 SPELL("subreg", 0),   SPELL("stack", 0),
		SPELL("fixed-stack", 0), SPELL("const", 0),    SPELL("jump-table", 0),
		SPELL("ir", 0),		 SPELL("ir-block", 0), SPELLINGS_END,
	};
	const char *end = skip_characters(scanner->at + 1, CHARACTER_IN_REGISTER);

	return *end == '.' && spelling_exists(prefixes, str_between(scanner->at + 1, end));
}

static bool at_register(const Scanner *scanner)
{
	if (peek(scanner) == '%')
		return is_digit(scanner->at[1]) || !at_other_reference(scanner);
	return peek(scanner) == '$' || (peek(scanner) == '_' && !is_word_character(scanner->at[1]));
}

static void add_flag(Scanner *scanner, Loc loc, OperandFlags *flags, uint32_t flag)
{
	if ((*flags & flag) == flag)
		fail_at(scanner, loc, "the operand has this flag already");
	*flags |= flag;
}

static OperandFlags take_further_flags(Scanner *scanner, OperandFlags flags)
{
	while (is_letter(peek(scanner))) {
		const Loc loc = here(scanner);

		add_flag(scanner, loc, &flags,
			 take_spelling(scanner, operand_flag_spellings, "register flag"));
	}
	return flags;
}

/* A value ends at its last use, which is `killed`, or at once at a definition that is `dead`. */
static void check_ending(Scanner *scanner, const Operand *operand)
{
	if (operand->flags & (is_def(operand) ? FLAG_KILL : FLAG_DEAD))
		fail_at(scanner, operand->loc,
			is_def(operand) ? "a definition cannot be 'killed'; it can be 'dead'"
					: "a use cannot be 'dead'; it can be 'killed'");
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
	declare_register(parser, operand->reg,
			 (Scalar){ take_name(&parser->scanner, "a register class"), loc });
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

/*
 * FLAG... REGISTER [.SUBREG] [:CLASS] [(tied-def N) | (TYPE)], of which `flags` is taken already.
 */
static void parse_rest(Parser *parser, Loc loc, OperandFlags flags)
{
	Scanner *scanner = &parser->scanner;
	Operand *operand = push_operand(parser, loc);

	operand->kind = OPERAND_REG;
	operand->flags = take_further_flags(scanner, flags);
	check_ending(scanner, operand);
	operand->reg = parse_register(parser);
	if (accept(scanner, '.'))
		parse_subreg(parser, operand);
	if (peek(scanner) == ':' && scanner->at[1] != ':' && accept(scanner, ':'))
		parse_class(parser, operand);
	if (accept(scanner, '('))
		parse_tie_or_type(parser, operand);
	else if (is_def(operand) && is_generic_register(parser, operand->reg))
		fail_at(scanner, loc,
			"the definition of a generic register needs a type, such as (s32)");
}

void parse_register_operand(Parser *parser, OperandFlags flags)
{
	parse_rest(parser, here(&parser->scanner), flags);
}

bool accept_register_operand(Parser *parser, OperandFlags flags)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	uint32_t flag;

	/* Flags are in lower case. */
	if (peek(scanner) >= 'a' && accept_spelling(scanner, operand_flag_spellings, &flag))
		add_flag(scanner, loc, &flags, flag);
	else if (!at_register(scanner))
		return false;
	parse_rest(parser, loc, flags);
	return true;
}
