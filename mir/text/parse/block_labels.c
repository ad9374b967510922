/* The first pass over a body, which creates the blocks: bb.N[.NAME] [(ATTRIBUTE, ...)]: */
#include <inttypes.h>

#include "mir/edit_blocks.h"
#include "mir/text/listing/listing.h"
#include "mir/text/upgrade/upgrade.h"

/* In printing order. */
typedef enum {
	ATTRIBUTE_ADDRESS_TAKEN,
	ATTRIBUTE_IR_ADDRESS_TAKEN,
	ATTRIBUTE_LANDING_PAD,
	ATTRIBUTE_ASM_TARGET,
	ATTRIBUTE_FUNCLET_ENTRY,
	ATTRIBUTE_ALIGN,
	ATTRIBUTE_SECTION,
	ATTRIBUTE_ID,
	ATTRIBUTE_CALL_FRAME_SIZE,
	ATTRIBUTE_COUNT
} BlockAttribute;

static const Spelling attribute_names[] = {
	SPELL("machine-block-address-taken", ATTRIBUTE_ADDRESS_TAKEN),
	SPELL("ir-block-address-taken", ATTRIBUTE_IR_ADDRESS_TAKEN),
	SPELL("landing-pad", ATTRIBUTE_LANDING_PAD),
	SPELL("inlineasm-br-indirect-target", ATTRIBUTE_ASM_TARGET),
	SPELL("ehfunclet-entry", ATTRIBUTE_FUNCLET_ENTRY),
	SPELL("align", ATTRIBUTE_ALIGN),
	SPELL("bbsections", ATTRIBUTE_SECTION),
	SPELL("bb_id", ATTRIBUTE_ID),
	SPELL("call-frame-size", ATTRIBUTE_CALL_FRAME_SIZE),
	SPELLINGS_END,
};

static const uint32_t attribute_flags[ATTRIBUTE_COUNT] = {
	[ATTRIBUTE_ADDRESS_TAKEN] = BLOCK_ADDRESS_TAKEN,
	[ATTRIBUTE_IR_ADDRESS_TAKEN] = BLOCK_ADDRESS_TAKEN,
	[ATTRIBUTE_LANDING_PAD] = BLOCK_LANDING_PAD,
	[ATTRIBUTE_ASM_TARGET] = BLOCK_ASM_BRANCH_TARGET,
};

static Str parse_ir_block(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	IrLocal local;

	if (!accept_prefix(scanner, STR("%ir-block.")))
		fail_expected(scanner, "'%ir-block.NAME'");

	if (is_pasted(parser)) {
		drop_reference(parser);
		return STR("");
	}

	const Str name = parse_ir_local(parser, &parser->locals, loc, &local);

	if (local.kind != LOCAL_BLOCK)
		fail_at(scanner, loc, "%%%.*s is not a block of the IR function", STR_ARG(name));
	return name;
}

static void parse_origin(Parser *parser, Block *block)
{
	const Str name = parse_ir_block(parser);

	if (is_digit(name.data[0]))
		block->ir_number =
			arena_format(&parser->fn->arena, "%%ir-block.%.*s", STR_ARG(name));
	else
		block->ir_name = name_unquoted(&parser->fn->arena, name);
}

static const char *parse_alignment(Parser *parser)
{
	const uint64_t alignment = take_alignment(&parser->scanner);

	return alignment > 1 ? arena_format(&parser->scratch, " %" PRIu64, alignment).data
			     : nullptr;
}

static const char *parse_id(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const uint32_t base = (uint32_t)take_unsigned(scanner, "a number", UINT32_MAX);
	const uint32_t clone = is_digit(peek(scanner))
				       ? (uint32_t)take_unsigned(scanner, "a number", UINT32_MAX)
				       : 0;

	return arena_format(&parser->scratch, clone ? " %u %u" : " %u", base, clone).data;
}

static const char *parse_addressed_block(Parser *parser)
{
	const Str name = parse_ir_block(parser);

	return name.size ? arena_format(&parser->scratch, " %%ir-block.%.*s", STR_ARG(name)).data
			 : nullptr;
}

static const char *parse_section(Parser *parser)
{
	Scanner *scanner = &parser->scanner;

	if (!is_digit(peek(scanner)) && !looking_at(scanner, STR("Cold")) &&
	    !looking_at(scanner, STR("Exception")))
		fail_expected(scanner, "a number, Cold or Exception");

	const Str name = take_word(scanner);

	return str_equal(name, STR("0"))
		       ? nullptr
		       : arena_format(&parser->scratch, " %.*s", STR_ARG(name)).data;
}

/* Returns what is printed after the keyword, or nullptr if Block.attributes leaves it out. */
static const char *parse_argument(Parser *parser, Block *block, BlockAttribute attribute)
{
	switch (attribute) {
	case ATTRIBUTE_IR_ADDRESS_TAKEN:
		return parse_addressed_block(parser);
	case ATTRIBUTE_ALIGN:
		return parse_alignment(parser);
	case ATTRIBUTE_SECTION:
		return parse_section(parser);
	case ATTRIBUTE_ID:
		return parse_id(parser);
	case ATTRIBUTE_CALL_FRAME_SIZE:
		block->call_frame_size =
			(uint32_t)take_unsigned(&parser->scanner, "a size", UINT32_MAX);
		return nullptr;
	default:
		return "";
	}
}

static uint32_t take_attribute(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Str word = peek_word(scanner);

	if (!accept_word(scanner, STR("address-taken")))
		return take_spelling(scanner, attribute_names, "block attribute");
	revise_text(parser, word, spelling_of(attribute_names, ATTRIBUTE_ADDRESS_TAKEN),
		    "address-taken is now machine-block-address-taken");
	return ATTRIBUTE_ADDRESS_TAKEN;
}

static void parse_attributes(Parser *parser, Block *block)
{
	Scanner *scanner = &parser->scanner;
	const char *arguments[ATTRIBUTE_COUNT] = {};

	do {
		if (peek(scanner) == '%') {
			parse_origin(parser, block);
			continue;
		}

		const uint32_t attribute = take_attribute(parser);

		block->flags |= attribute_flags[attribute];
		arguments[attribute] = parse_argument(parser, block, (BlockAttribute)attribute);
	} while (accept(scanner, ','));
	expect(scanner, ')');

	for_each_spelling (attribute, attribute_names)
		if (arguments[attribute->value])
			put_format(&parser->text, "%s%.*s%s", parser->text.size ? ", " : "",
				   STR_ARG(attribute->name), arguments[attribute->value]);
	if (parser->text.size)
		block->attributes = keep_text(parser);
}

/* llc prints the name unquoted whatever it holds, so it runs to the attributes or the colon. */
static void parse_name(Parser *parser, Block *block)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	const Str name = str_trim((Str){ scanner->at, strcspn(scanner->at, "(:\n") });

	advance_to(scanner, str_end(name));
	if (!name.size)
		return;
	if (ir_find_local(&parser->locals, name_quoted(&parser->scratch, name)).kind == LOCAL_BLOCK)
		block->ir_name = name;
	else if (is_pasted(parser))
		parser->document->drops_references = true;
	else
		fail_at(scanner, loc,
			parser->file->has_module
				? "the IR function has no block called '%.*s'"
				: "'%.*s' names a block of the IR, but the file has no IR module",
			STR_ARG(name));
}

static void parse_label(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	Block *block = block_create(parser->fn, parser->fn->last_block, here(scanner));

	scanner->at += strlen("bb.");
	define_number(parser, &parser->block_numbers, "bb.",
		      take_token_number(scanner, "a block's number"), block->loc, block->number);
	vector_push(&parser->scratch, &parser->blocks, block);
	if (accept_prefix(scanner, STR(".")))
		parse_name(parser, block);
	else
		advance_to(scanner, scanner->at);
	if (accept(scanner, '(') && !accept(scanner, ')'))
		parse_attributes(parser, block);
	expect(scanner, ':');
	vector_push(&parser->scratch, &parser->block_starts, scanner->at);
}

/* A pasted body need not label its first block. */
static void add_unlabelled_block(Parser *parser)
{
	Block *block = block_create(parser->fn, nullptr, here(&parser->scanner));

	vector_push(&parser->scratch, &parser->blocks, block);
	vector_push(&parser->scratch, &parser->block_starts, parser->scanner.at);
}

/* Shorter lines are not counted, so that a file of nonsense cannot claim much memory. */
enum { SHORT_LINE = 16 };

/* On the way it counts the lines that define a virtual register, to make room for those at once. */
void parse_block_labels(Parser *parser, Scalar body)
{
	Scanner *scanner = &parser->scanner;
	uint32_t definitions = 0, named = 0;

	scan_scalar(scanner, body);
	for (Str rest = body.text; rest.size;) {
		const Str line = str_split(&rest, '\n');

		advance_to(scanner, line.data);
		skip_slot_index(parser);
		if (peek(scanner) == '%' && line.size >= SHORT_LINE) {
			definitions++;
			named += !is_digit(scanner->at[1]);
		}
		if (looking_at(scanner, STR("bb.")))
			parse_label(parser);
		else if (!parser->blocks.count && parser->document->kind == DOCUMENT_BODY &&
			 !at_line_end(scanner) && peek(scanner) != '#')
			add_unlabelled_block(parser);
	}
	reserve_registers(parser, definitions, named);
}
