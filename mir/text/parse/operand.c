/* Tells the kinds of operand apart, and reads those that have no file of their own. */
#include <inttypes.h>

#include "mir/target/intrinsic.h"
#include "mir/text/listing/listing.h"
#include "mir/text/syntax/delay.h"
#include "mir/text/upgrade/upgrade.h"

static Operand symbol_operand(Parser *parser, OperandKind kind, Str text)
{
	return (Operand){ .kind = kind, .symbol = new_symbol(parser, text) };
}

static Operand with_offset(Parser *parser, Operand operand)
{
	operand.imm = take_offset(&parser->scanner);
	return operand;
}

/* ---- KEYWORD(...) ---- */

static Operand parse_register_set(Parser *parser, OperandKind kind, Str keyword, Str separator)
{
	uint64_t *members = bitset_new(&parser->fn->arena, REG_COUNT);

	for (bool more = peek(&parser->scanner) != ')'; more; more = accept(&parser->scanner, ','))
		bitset_add(members, parse_physical_register(parser));
	put_format(&parser->text, "%.*s(", STR_ARG(keyword));
	for_each_bit (reg, members, REG_COUNT) {
		if (reg != bitset_next(members, REG_COUNT, 0))
			put_str(&parser->text, separator);
		put_physical(&parser->text, (Reg)reg);
	}
	put_char(&parser->text, ')');

	Symbol *symbol = new_symbol(parser, keep_text(parser));

	symbol->registers = members;
	return (Operand){ .kind = kind, .symbol = symbol };
}

static Operand parse_shuffle_mask(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	VECTOR(int32_t) elements = {};

	do {
		const int32_t element =
			accept_word(scanner, STR("undef"))
				? -1
				: (int32_t)take_integer(scanner, "an element's index");

		put_text(&parser->text, elements.count ? ", " : "shufflemask(");
		put_format(&parser->text, element == -1 ? "undef" : "%d", element);
		vector_push(&parser->fn->arena, &elements, element);
	} while (accept(scanner, ','));
	if (elements.count < 2)
		fail_at(scanner, here(scanner), "a shuffle mask needs at least two elements");
	put_char(&parser->text, ')');

	Symbol *symbol = new_symbol(parser, keep_text(parser));

	symbol->elements = elements.items;
	symbol->element_count = elements.count;
	return (Operand){ .kind = OPERAND_SHUFFLE_MASK, .symbol = symbol };
}

static Operand parse_predicate(Parser *parser, OperandKind kind, Str keyword, const Spelling *table)
{
	const uint32_t predicate = take_spelling(&parser->scanner, table, "predicate");
	Operand operand =
		symbol_operand(parser, kind,
			       arena_format(&parser->fn->arena, "%.*s(%.*s)", STR_ARG(keyword),
					    STR_ARG(spelling_of(table, predicate))));

	operand.imm = predicate;
	return operand;
}

static Operand parse_intrinsic(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	Intrinsic intrinsic;

	if (!accept_prefix(scanner, STR("@")))
		fail_expected(scanner, "a name such as @llvm.amdgcn.rcp");

	const Str name = name_unquoted(&parser->scratch, take_name(scanner, "an intrinsic's name"));

	if (!intrinsic_find(name, &intrinsic))
		fail_unknown(scanner, loc, "intrinsic", name, intrinsic_nearest(name));
	put_format(&parser->text, "intrinsic(@%.*s)", STR_ARG(intrinsic_name(intrinsic)));

	Operand operand = symbol_operand(parser, OPERAND_INTRINSIC, keep_text(parser));

	operand.imm = intrinsic;
	return operand;
}

static Operand parse_instr_reference(Parser *parser)
{
	const uint64_t instr =
		take_unsigned(&parser->scanner, "an instruction's number", UINT32_MAX);

	expect(&parser->scanner, ',');

	const uint64_t operand = take_unsigned(&parser->scanner, "an operand's index", UINT32_MAX);

	return symbol_operand(parser, OPERAND_INSTR_REFERENCE,
			      arena_format(&parser->fn->arena,
					   "dbg-instr-ref(%" PRIu64 ", %" PRIu64 ")", instr,
					   operand));
}

static Operand parse_lane_mask(Parser *parser)
{
	const LaneMask lanes = take_unsigned(&parser->scanner, "a lane mask", ALL_LANES);
	Operand operand = symbol_operand(
		parser, OPERAND_LANE_MASK,
		arena_format(&parser->fn->arena, "lanemask(0x%016" PRIX64 ")", lanes));

	operand.imm = (int64_t)lanes;
	return operand;
}

static const Spelling keywords[] = {
	SPELL("intrinsic", OPERAND_INTRINSIC),
	SPELL("intpred", OPERAND_INTEGER_PREDICATE),
	SPELL("floatpred", OPERAND_FLOAT_PREDICATE),
	SPELL("shufflemask", OPERAND_SHUFFLE_MASK),
	SPELL("target-index", OPERAND_TARGET_INDEX),
	SPELL("dbg-instr-ref", OPERAND_INSTR_REFERENCE),
	SPELL("lanemask", OPERAND_LANE_MASK),
	SPELL("liveout", OPERAND_LIVE_OUT),
	SPELL("CustomRegMask", OPERAND_REG_MASK),
	SPELLINGS_END,
};

static Operand parse_keyword_arguments(Parser *parser, OperandKind kind)
{
	const Str keyword = spelling_of(keywords, kind);

	switch (kind) {
	case OPERAND_INTRINSIC:
		return parse_intrinsic(parser);
	case OPERAND_INTEGER_PREDICATE:
		return parse_predicate(parser, kind, keyword, integer_predicate_spellings);
	case OPERAND_FLOAT_PREDICATE:
		return parse_predicate(parser, kind, keyword, float_predicate_spellings);
	case OPERAND_SHUFFLE_MASK:
		return parse_shuffle_mask(parser);
	case OPERAND_TARGET_INDEX:
		return (Operand){ .kind = kind,
				  .index = (int32_t)take_spelling(&parser->scanner,
								  target_index_spellings,
								  "target index") };
	case OPERAND_INSTR_REFERENCE:
		return parse_instr_reference(parser);
	case OPERAND_LANE_MASK:
		return parse_lane_mask(parser);
	default:
		return parse_register_set(parser, kind, keyword,
					  kind == OPERAND_LIVE_OUT ? STR(", ") : STR(","));
	}
}

static Operand parse_word_operand(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	uint32_t kind;
	RegMask mask;

	if (at_typed_constant(parser))
		return parse_typed_constant(parser);
	if (accept_spelling(scanner, keywords, &kind)) {
		expect(scanner, '(');

		const Operand operand = parse_keyword_arguments(parser, (OperandKind)kind);

		expect(scanner, ')');
		return kind == OPERAND_TARGET_INDEX ? with_offset(parser, operand) : operand;
	}
	if (mask_find(peek_word(scanner), &mask) ||
	    mask_find(upgrade_name(parser, renamed_masks, peek_word(scanner), here(scanner)),
		      &mask)) {
		take_word(scanner);
		return (Operand){ .kind = OPERAND_REG_MASK, .index = mask };
	}
	if (accept_word(scanner, STR("blockaddress")))
		return with_offset(parser, symbol_operand(parser, OPERAND_BLOCK_ADDRESS,
							  parse_block_address(parser)));
	if (!at_cfi_directive(parser))
		fail_expected(scanner, "an operand");
	return symbol_operand(parser, OPERAND_CFI, parse_cfi_directive(parser));
}

/* ---- %KIND.N ---- */

static Operand parse_table_entry(Parser *parser, OperandKind kind, NumberMap *map, const char *what)
{
	const Operand operand = { .kind = kind,
				  .index = (int32_t)take_defined_number(parser, map, what) };

	advance_to(&parser->scanner, parser->scanner.at);
	return operand;
}

static Operand parse_reference(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (accept_prefix(scanner, STR("%subreg."))) {
		const Str name = take_word(scanner);
		Subreg subreg;

		if (!subreg_find(name, &subreg))
			fail_unknown(scanner, loc, "subregister index", name, subreg_nearest(name));
		return imm_operand(subreg);
	}
	if (looking_at(scanner, STR("%bb.")))
		return block_operand(parse_block_reference(parser));
	if (at_frame_reference(parser))
		return (Operand){ .kind = OPERAND_FRAME_INDEX,
				  .index = parse_frame_reference(parser) };
	if (looking_at(scanner, STR("%const.")))
		return with_offset(parser, parse_table_entry(parser, OPERAND_CONSTANT_POOL,
							     &parser->constant_numbers, "%const."));
	if (!looking_at(scanner, STR("%jump-table.")))
		fail_expected(scanner, "an operand");
	return parse_table_entry(parser, OPERAND_JUMP_TABLE, &parser->jump_table_numbers,
				 "%jump-table.");
}

static Operand parse_delay(Parser *parser)
{
	int64_t value;

	if (!delay_from_text(peek_word(&parser->scanner), &value))
		fail_expected(&parser->scanner, "a delay such as .id0_VALU_DEP_1");
	take_word(&parser->scanner);
	return imm_operand(value);
}

static Operand parse_value(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const IrGlobal *global;

	switch (peek(scanner)) {
	case '%':
		return parse_reference(parser);
	case '@':
		return with_offset(parser, symbol_operand(parser, OPERAND_GLOBAL,
							  parse_global(parser, &global)));
	case '&':
		return with_offset(parser, symbol_operand(parser, OPERAND_EXTERNAL_SYMBOL,
							  parse_external_symbol(parser)));
	case '<':
		if (accept_prefix(scanner, STR("<regmask")))
			return parse_listed_mask(parser);
		return symbol_operand(parser, OPERAND_MC_SYMBOL, parse_mc_symbol(parser));
	case '!':
		return symbol_operand(parser, OPERAND_METADATA, parse_metadata(parser));
	case '.':
		return parse_delay(parser);
	default:
		if (is_letter(peek(scanner)))
			return parse_word_operand(parser);
		return imm_operand(take_integer(scanner, "an operand"));
	}
}

/* [target-flags(FLAG)] */
static uint8_t parse_target_flags(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);

	if (!accept_word(scanner, STR("target-flags")))
		return 0;
	expect(scanner, '(');

	const uint32_t flags = take_spelling(scanner, target_flag_spellings, "target flag");

	expect(scanner, ')');
	if (accept_register_operand(parser, 0))
		fail_at(scanner, loc, "a register cannot have target flags");
	return (uint8_t)flags;
}

void parse_operand(Parser *parser)
{
	const Loc loc = here(&parser->scanner);

	if (accept_register_operand(parser, 0))
		return;

	const uint8_t target_flags = parse_target_flags(parser);
	Operand *operand = push_operand(parser, loc);

	*operand = parse_value(parser);
	operand->target_flags = target_flags;
	operand->loc = loc;
	/* Pasted text may refer to metadata that it lacks. */
	if (operand->kind == OPERAND_METADATA && !operand->symbol->text.size)
		parser->operands.count--;
}
