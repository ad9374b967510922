/* The second pass over a body: each block's successors, live-ins, instructions and bundles. */
#include "mir/edit.h"
#include "mir/edit_blocks.h"
#include "mir/text/listing/listing.h"
#include "mir/text/syntax/successors.h"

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

/* Moves to the next thing to read; false at the next label or the end of the body. */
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
	return scanner->at < end && !looking_at(scanner, STR("bb."));
}

/* %bb.N[(WEIGHT)], ... */
static void parse_successors(Parser *parser, Block *block)
{
	Scanner *scanner = &parser->scanner;

	for (bool more = !at_line_end(scanner); more; more = accept(scanner, ',')) {
		Block *successor = parse_block_reference(parser);
		uint32_t weight = 0;

		if (accept(scanner, '(')) {
			weight = (uint32_t)take_unsigned(scanner, "a branch weight", UINT32_MAX);
			expect(scanner, ')');
		}
		block_add_successor(block, successor, weight);
	}
	block_normalize_probabilities(block);
}

/* $REGISTER[:LANES], ... */
static void parse_live_ins(Parser *parser, Block *block)
{
	Scanner *scanner = &parser->scanner;

	for (bool more = !at_line_end(scanner); more; more = accept(scanner, ',')) {
		BlockLiveIn live_in = { .loc = here(scanner), .lanes = ALL_LANES };

		live_in.reg = parse_physical_register(parser);
		if (accept(scanner, ':'))
			live_in.lanes = take_unsigned(scanner, "a lane mask", ALL_LANES);
		vector_push(&parser->fn->arena, &block->live_ins, live_in);
	}
}

/* Returns whether the block lists its successors. */
static bool parse_lists(Parser *parser, Block *block, const char *end)
{
	Scanner *scanner = &parser->scanner;
	bool lists_successors = false;

	while (find_statement(parser, end)) {
		if (accept_word(scanner, STR("successors"))) {
			expect(scanner, ':');
			parse_successors(parser, block);
			lists_successors = true;
		} else if (accept_word(scanner, STR("liveins"))) {
			expect(scanner, ':');
			parse_live_ins(parser, block);
		} else {
			break;
		}
		if (!at_line_end(scanner))
			fail_expected(scanner, "',' or the end of the line");
	}
	return lists_successors;
}

static void parse_instrs(Parser *parser, Block *block, const char *end)
{
	Scanner *scanner = &parser->scanner;
	const char *open_brace = nullptr;

	while (find_statement(parser, end)) {
		if (open_brace && accept(scanner, '}')) {
			if (!(block->last->flags & INSTR_BUNDLED))
				fail_at(scanner, loc_of(scanner, open_brace),
					"this bundle is empty; expected an instruction before '}'");
			open_brace = nullptr;
			continue;
		}
		if (looking_at(scanner, STR("liveins:")) || looking_at(scanner, STR("successors:")))
			fail_at(scanner, here(scanner),
				"this list must come before the block's first instruction");

		Instr *instr = parse_instr(parser, block);

		note_objections(&parser->objections, instr);
		if (open_brace) {
			instr->previous->flags |= INSTR_BUNDLED_WITH_NEXT;
			instr->flags |= INSTR_BUNDLED_WITH_PREVIOUS;
		} else if (parser->fn->target.wave_size == 32) {
			instr_fit_implicit_vcc(instr);
		}
		if (peek(scanner) == '{' && !open_brace) {
			open_brace = scanner->at;
			accept(scanner, '{');
		} else if (!at_line_end(scanner)) {
			fail_expected(scanner, "the end of the instruction");
		}
	}
	if (open_brace)
		fail_at(scanner, loc_of(scanner, open_brace), "this bundle has no closing '}'");
}

static void add_implied_successors(ImpliedSuccessors *implied, Block *block)
{
	const bool runs_off_end = find_implied_successors(implied, block);

	for_each (successor, &implied->blocks)
		block_add_successor(block, *successor, PROBABILITY_UNKNOWN);
	if (!runs_off_end)
		block_normalize_probabilities(block);
}

void parse_body(Parser *parser, Scalar body)
{
	Scanner *scanner = &parser->scanner;
	ImpliedSuccessors implied = { .arena = &parser->scratch };
	const char *const end = str_end(body.text);

	if (!body.text.size)
		return;
	scan_scalar(scanner, body);
	if (parser->document->kind != DOCUMENT_BODY && find_statement(parser, end))
		fail_expected(scanner, "a block's label, such as 'bb.0:'");
	for_each_block (block, parser->fn) {
		advance_to(scanner, parser->block_starts.items[block->number]);

		const bool lists_successors = parse_lists(parser, block, end);

		parse_instrs(parser, block, end);
		if (!lists_successors)
			add_implied_successors(&implied, block);
		if (block->next && here(scanner) != block->next->loc)
			fail_at(scanner, here(scanner), "a block's label must start its line");
	}
}
