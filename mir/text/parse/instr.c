/* One instruction.  Whether its operands suit its opcode is the verifier's question. */
#include "mir/edit.h"
#include "mir/text/listing/listing.h"
#include "mir/text/upgrade/upgrade.h"

static void parse_results(Parser *parser)
{
	if (!accept_register_operand(parser, FLAG_DEF))
		return;
	while (accept(&parser->scanner, ','))
		parse_register_operand(parser, FLAG_DEF);
	expect(&parser->scanner, '=');
}

static uint32_t parse_flags(Scanner *scanner)
{
	uint32_t flags = 0;

	/* Flags are in lower case, and opcodes in upper. */
	for (uint32_t flag;
	     peek(scanner) >= 'a' && accept_spelling(scanner, instr_flag_spellings, &flag);)
		flags |= flag;
	return flags;
}

static Opcode parse_opcode(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Str name = peek_word(scanner);
	Opcode opcode;

	if (!is_letter(peek(scanner)))
		fail_expected(scanner, "an instruction");
	if (!opcode_find(name, &opcode))
		opcode = upgrade_opcode(parser, name);
	parser->opcode_text = name;
	parser->operands_end = str_end(name);
	advance_to(scanner, str_end(name));
	return opcode;
}

/* ---- What may follow the operands, in this order ---- */

typedef enum { TAKES_SYMBOL, TAKES_METADATA, TAKES_NUMBER, TAKES_GLOBAL, TAKES_LOCATION } Argument;

static const Spelling annotations[] = {
	SPELL("pre-instr-symbol", TAKES_SYMBOL),
	SPELL("post-instr-symbol", TAKES_SYMBOL),
	SPELL("heap-alloc-marker", TAKES_METADATA),
	SPELL("pcsections", TAKES_METADATA),
	SPELL("mmra", TAKES_METADATA),
	SPELL("cfi-type", TAKES_NUMBER),
	SPELL("deactivation-symbol", TAKES_GLOBAL),
	SPELL("debug-instr-number", TAKES_NUMBER),
	SPELL("debug-location", TAKES_LOCATION),
	SPELLINGS_END,
};

static bool at_instr_end(const Scanner *scanner)
{
	const char next = peek(scanner);

	return next == '\n' || next == ':' || next == '{' || !next;
}

bool at_annotation(const Scanner *scanner)
{
	const char next = peek(scanner);

	/* The first letter rules out nearly every operand, `implicit` and `killed` among them. */
	return next >= 'c' && next != 'i' && next != 'k' &&
	       spelling_exists(annotations, peek_word(scanner));
}

static inline void expect_separator(Scanner *scanner)
{
	if (!accept(scanner, ',') && !at_instr_end(scanner))
		fail_expected(scanner, "',' or the end of the instruction");
}

/* Empty for a number that is 0, which means that there is none. */
static Str parse_annotation_argument(Parser *parser, Argument argument)
{
	const IrGlobal *global;
	uint32_t number;

	switch (argument) {
	case TAKES_SYMBOL:
		return parse_mc_symbol(parser);
	case TAKES_GLOBAL:
		return parse_global(parser, &global);
	case TAKES_NUMBER:
		number = (uint32_t)take_unsigned(&parser->scanner, "a number", UINT32_MAX);
		return number ? arena_format(&parser->scratch, "%u", number) : STR("");
	case TAKES_LOCATION:
		return parse_location(parser);
	default:
		return parse_metadata(parser);
	}
}

static void parse_annotations(Parser *parser, Instr *instr)
{
	for_each_spelling (annotation, annotations) {
		if (!accept_word(&parser->scanner, annotation->name))
			continue;

		const Str argument = parse_annotation_argument(parser, (Argument)annotation->value);

		if (annotation->value == TAKES_LOCATION && argument.size)
			instr->debug_location = new_symbol(parser, argument);
		else if (argument.size)
			put_format(&parser->text, "%s%.*s %.*s", parser->text.size ? ", " : "",
				   STR_ARG(annotation->name), STR_ARG(argument));
		expect_separator(&parser->scanner);
	}
	if (parser->text.size)
		instr->annotations = new_symbol(parser, keep_text(parser));
}

static void parse_memory_operands(Parser *parser, Instr *instr)
{
	Scanner *scanner = &parser->scanner;

	advance_to(scanner, scanner->at);
	parser->memory.count = 0;
	while (!at_instr_end(scanner)) {
		if (parser->memory.count == OPERAND_LIMIT)
			fail_at(scanner, here(scanner),
				"an instruction can have at most %d memory operands",
				OPERAND_LIMIT);

		const MemoryOperand memory = parse_memory(parser);

		vector_push(&parser->scratch, &parser->memory, memory);
		expect_separator(scanner);
	}
	if (!parser->memory.count)
		return;

	const size_t size = parser->memory.count * sizeof(MemoryOperand);

	instr->memory =
		memcpy(arena_allocate(&parser->fn->arena, size), parser->memory.items, size);
	instr->memory_count = (uint16_t)parser->memory.count;
}

/* ---- Building it ---- */

static bool mentions(const Parser *parser, Reg reg, OperandFlags role)
{
	for (uint32_t i = parser->operands.count; i--;) {
		const Operand *operand = &parser->operands.items[i];

		if (is_reg(operand) && operand->reg == reg && (operand->flags & FLAG_DEF) == role)
			return true;
	}
	return false;
}

static void require_implicit(Parser *parser, Opcode opcode, ImplicitRegisters regs,
			     OperandFlags role)
{
	for (unsigned i = 0; i < regs.count; i++) {
		const Reg reg = regs.items[i];

		if (mentions(parser, reg, role))
			continue;
		/* llc prints $vcc_lo here in wave32, and then refuses it. */
		if (reg == REG_VCC && !parser->file->options->refuse_outdated &&
		    mentions(parser, subtarget_vcc(&parser->fn->target), role))
			continue;
		if (!upgrade_implicit(parser, opcode,
				      reg_operand(reg, NO_SUBREG, role | FLAG_IMPLICIT)))
			fail_at(&parser->scanner, loc_of(&parser->scanner, parser->operands_end),
				"%.*s needs the operand '%s $%.*s'", STR_ARG(opcode_name(opcode)),
				role ? "implicit-def" : "implicit", STR_ARG(physical_name(reg)));
	}
}

static void check_implicit_operands(Parser *parser, Opcode opcode)
{
	if (opcode_is(opcode, TRAIT_call) || opcode_is(opcode, TRAIT_variadic))
		return;
	require_implicit(parser, opcode, opcode_implicit_defs(opcode), FLAG_DEF);
	require_implicit(parser, opcode, opcode_implicit_uses(opcode), 0);
}

static void tie_as_written(Parser *parser, Instr *instr, unsigned use_index)
{
	const Operand *written = &parser->operands.items[use_index];
	const unsigned def_index = written->tie - 1U;

	if (def_index >= instr->operand_count || !is_def(&instr->operands[def_index]) ||
	    !is_use(&instr->operands[use_index]))
		fail_at(&parser->scanner, written->loc,
			"operand %u is not a definition, so nothing can be tied to it", def_index);

	const Operand *def = &instr->operands[def_index], *use = &instr->operands[use_index];

	if (is_tied(def) && operand_tied_to(def) != use)
		fail_at(&parser->scanner, written->loc,
			"operand %u is tied to another operand already", def_index);
	operand_untie(use);
	operands_tie(def, use);
}

static void attach_operands(Parser *parser, Instr *instr)
{
	for_each (operand, &parser->operands)
		instr_append(instr, *operand);
	for (unsigned i = 0; i < parser->operands.count; i++)
		if (parser->operands.items[i].tie)
			tie_as_written(parser, instr, i);
}

static void parse_sources(Parser *parser, Opcode opcode)
{
	Scanner *scanner = &parser->scanner;

	if (opcode == OP_INLINEASM && is_pasted(parser) && at_listed_asm(scanner))
		parse_listed_asm(parser);
	while (!at_instr_end(scanner) && !at_annotation(scanner)) {
		parse_operand(parser);
		parser->operands_end = scanner->taken_end;
		expect_separator(scanner);
	}
}

/* [RESULT, ... =] FLAG... OPCODE [OPERAND, ...] [ANNOTATION, ...] [:: MEMORY, ...] */
Instr *parse_instr(Parser *parser, Block *block)
{
	Scanner *scanner = &parser->scanner;
	const Cursor cursor = { .block = block, .loc = here(scanner) };

	parser->operands.count = 0;
	parse_results(parser);
	parser->result_count = parser->operands.count;

	const uint32_t flags = parse_flags(scanner);
	Opcode opcode = parse_opcode(parser);

	parse_sources(parser, opcode);
	opcode = upgrade_operands(parser, opcode);
	check_implicit_operands(parser, opcode);

	Instr *instr = instr_create(cursor, opcode, parser->operands.count);

	instr->flags = flags;
	attach_operands(parser, instr);
	if (!at_instr_end(scanner))
		parse_annotations(parser, instr);
	if (accept_prefix(scanner, STR("::")))
		parse_memory_operands(parser, instr);
	return instr;
}
