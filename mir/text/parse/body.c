/*
 * The second pass over a body.  It is a series of statements: labels, which the first pass has read
 * already, a block's lists, instructions, and the braces that close bundles.
 */
#include "mir/edit.h"
#include "mir/edit_blocks.h"
#include "mir/text/listing/listing.h"
#include "mir/text/load/steps.h"
#include "mir/text/syntax/successors.h"

typedef struct {
	Parser *parser;
	Scanner *scanner;
	Block *block; /* nullptr before the first label */
	bool lists_successors;
	const char *open_brace; /* of the bundle being read, or nullptr */
	ImpliedSuccessors implied;
} BodyReader;

/* Of the rest of the line.  A debug instruction means nothing without the IR's variables. */
static bool says_nothing(Parser *parser)
{
	const Scanner *scanner = &parser->scanner;

	if (peek(scanner) == '\n' || peek(scanner) == '#')
		return true;
	if (!is_pasted(parser) || !looking_at(scanner, STR("DBG_")))
		return false;
	parser->document->drops_references = true;
	return true;
}

/* Moves to the next thing to read; false at the end of the body. */
static bool find_statement(Parser *parser, const char *end)
{
	Scanner *scanner = &parser->scanner;

	for (skip_slot_index(parser); scanner->at < end && says_nothing(parser);
	     skip_slot_index(parser)) {
		const char *newline =
			peek(scanner) == '\n' ? scanner->at : strchrnul(scanner->at, '\n');

		if (newline + 1 >= end)
			return false;
		advance_to(scanner, newline + 1);
	}
	return scanner->at < end;
}

/* ---- Labels ---- */

static void finish_block(BodyReader *reader)
{
	if (reader->open_brace)
		fail_at(reader->scanner, loc_of(reader->scanner, reader->open_brace),
			"this bundle has no closing '}'");
	if (!reader->block || reader->lists_successors)
		return;

	const bool runs_off_end = find_implied_successors(&reader->implied, reader->block);

	for_each (successor, &reader->implied.blocks)
		block_add_successor(reader->block, *successor, PROBABILITY_UNKNOWN);
	if (!runs_off_end)
		block_normalize_probabilities(reader->block);
}

static void enter_block(BodyReader *reader, Block *block)
{
	reader->block = block;
	reader->lists_successors = false;
	advance_to(reader->scanner, reader->parser->block_starts.items[block->number]);
}

static void pass_label(BodyReader *reader)
{
	Block *next = reader->block ? reader->block->next : reader->parser->fn->first_block;

	finish_block(reader);
	if (!next || next->loc != here(reader->scanner))
		fail_at(reader->scanner, here(reader->scanner),
			"a block's label must start its line");
	enter_block(reader, next);
}

/* ---- Lists ---- */

/* %bb.N[(WEIGHT)] */
static void read_successor(BodyReader *reader)
{
	Block *successor = parse_block_reference(reader->parser);
	uint32_t weight = 0;

	if (accept(reader->scanner, '(')) {
		weight = (uint32_t)take_unsigned(reader->scanner, "a branch weight", UINT32_MAX);
		expect(reader->scanner, ')');
	}
	block_add_successor(reader->block, successor, weight);
}

/* $REGISTER[:LANES] */
static void read_live_in(BodyReader *reader)
{
	BlockLiveIn live_in = { .loc = here(reader->scanner), .lanes = ALL_LANES };

	live_in.reg = parse_physical_register(reader->parser);
	if (accept(reader->scanner, ':'))
		live_in.lanes = take_unsigned(reader->scanner, "a lane mask", ALL_LANES);
	vector_push(&reader->parser->fn->arena, &reader->block->live_ins, live_in);
}

/* After the keyword, which is at `loc`: ":" [ITEM, ...] */
static void read_list(BodyReader *reader, Loc loc, void (*read_item)(BodyReader *))
{
	Scanner *scanner = reader->scanner;

	if (reader->block->first)
		fail_at(scanner, loc, "this list must come before the block's first instruction");
	expect(scanner, ':');
	for (bool more = !at_line_end(scanner); more; more = accept(scanner, ','))
		read_item(reader);
	if (!at_line_end(scanner))
		fail_expected(scanner, "',' or the end of the line");
}

/* ---- Instructions and bundles ---- */

static void read_instr(BodyReader *reader)
{
	Scanner *scanner = reader->scanner;
	Instr *instr = parse_instr(reader->parser, reader->block);

	note_objections(&reader->parser->objections, instr);
	if (reader->open_brace) {
		instr->previous->flags |= INSTR_BUNDLED_WITH_NEXT;
		instr->flags |= INSTR_BUNDLED_WITH_PREVIOUS;
	} else if (reader->parser->fn->target.wave_size == 32) {
		instr_fit_implicit_vcc(instr);
	}
	if (peek(scanner) == '{' && !reader->open_brace) {
		reader->open_brace = scanner->at;
		accept(scanner, '{');
	} else if (!at_line_end(scanner)) {
		fail_expected(scanner, "the end of the instruction");
	}
}

static void close_bundle(BodyReader *reader)
{
	if (!(reader->block->last->flags & INSTR_BUNDLED))
		fail_at(reader->scanner, loc_of(reader->scanner, reader->open_brace),
			"this bundle is empty; expected an instruction before '}'");
	reader->open_brace = nullptr;
}

static void read_statement(BodyReader *reader)
{
	Scanner *scanner = reader->scanner;
	const Loc loc = here(scanner);

	if (looking_at(scanner, STR("bb."))) {
		pass_label(reader);
	} else if (!reader->block) {
		fail_expected(scanner, "a block's label, such as 'bb.0:'");
	} else if (accept_word(scanner, STR("successors"))) {
		read_list(reader, loc, read_successor);
		block_normalize_probabilities(reader->block);
		reader->lists_successors = true;
	} else if (accept_word(scanner, STR("liveins"))) {
		read_list(reader, loc, read_live_in);
	} else if (reader->open_brace && accept(scanner, '}')) {
		close_bundle(reader);
	} else {
		read_instr(reader);
	}
}

void parse_body(Parser *parser, Scalar body)
{
	BodyReader reader = { .parser = parser,
			      .scanner = &parser->scanner,
			      .implied.arena = &parser->scratch };

	if (!body.text.size)
		return;
	scan_scalar(reader.scanner, body);
	/* A bare body's first block may have no label. */
	if (parser->document->kind == DOCUMENT_BODY && parser->fn->first_block)
		enter_block(&reader, parser->fn->first_block);
	while (find_statement(parser, str_end(body.text)))
		read_statement(&reader);
	finish_block(&reader);
}
