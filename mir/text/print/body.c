/* Blocks, with their lists and bundles. */
#include <inttypes.h>

#include "mir/edit_blocks.h"
#include "mir/text/print/printer.h"
#include "mir/text/syntax/successors.h"

typedef struct {
	Buffer *out;
	Str margin;
	bool simplify;
	ImpliedSuccessors implied;
} BodyPrinter;

static void put_hexadecimal(Buffer *out, uint64_t value, unsigned digits, const char *alphabet)
{
	put_text(out, "0x");
	while (digits--)
		put_char(out, alphabet[value >> 4 * digits & 15]);
}

static void start_line(const BodyPrinter *printer, Str start)
{
	put_str(printer->out, printer->margin);
	put_str(printer->out, start);
}

static void put_attribute(Buffer *out, bool *is_first, Str text)
{
	if (!text.size)
		return;
	put_text(out, *is_first ? " (" : ", ");
	put_str(out, text);
	*is_first = false;
}

static void print_label(const BodyPrinter *printer, const Block *block)
{
	Buffer *out = printer->out;
	bool is_first = true;

	start_line(printer, STR("bb."));
	put_unsigned(out, block->number);
	if (block->ir_name.size) {
		put_char(out, '.');
		put_str(out, block->ir_name);
	}
	put_attribute(out, &is_first, block->ir_number);
	put_attribute(out, &is_first, block->attributes);
	if (block->call_frame_size) {
		put_attribute(out, &is_first, STR("call-frame-size "));
		put_unsigned(out, block->call_frame_size);
	}
	put_text(out, is_first ? ":\n" : "):\n");
}

static bool has_even_odds(BodyPrinter *printer, const Block *block)
{
	const uint32_t count = block->successors.count;

	if (count <= 1)
		return true;

	Successor *edges = ARENA_ARRAY(printer->implied.arena, Successor, count);

	memcpy(edges, block->successors.items, count * sizeof *edges);
	normalize_probabilities(edges, count);
	for (uint32_t i = 0; i < count; i++)
		if (edges[i].probability != PROBABILITY_ONE / count)
			return false;
	return true;
}

static bool has_implied_successors(BodyPrinter *printer, const Block *block)
{
	const BlockList *implied = &printer->implied.blocks;

	find_implied_successors(&printer->implied, block);
	if (implied->count != block->successors.count)
		return false;
	for (uint32_t i = 0; i < implied->count; i++)
		if (implied->items[i] != block->successors.items[i].block)
			return false;
	return true;
}

/* Returns whether it printed a line. */
static bool print_successors(BodyPrinter *printer, const Block *block)
{
	Buffer *out = printer->out;
	const bool shows_odds =
		block->successors.count && (!printer->simplify || !has_even_odds(printer, block));

	if (!shows_odds && has_implied_successors(printer, block))
		return false;
	start_line(printer, STR("  successors:"));
	for_each (edge, &block->successors) {
		put_text(out, edge == block->successors.items ? " %bb." : ", %bb.");
		put_unsigned(out, edge->block->number);
		if (!shows_odds)
			continue;
		put_char(out, '(');
		put_hexadecimal(out, block_edge_probability(block, edge), 8, "0123456789abcdef");
		put_char(out, ')');
	}
	put_char(out, '\n');
	return true;
}

static void print_live_ins(const BodyPrinter *printer, const Block *block)
{
	Buffer *out = printer->out;

	start_line(printer, STR("  liveins: "));
	for_each (live_in, &block->live_ins) {
		if (live_in != block->live_ins.items)
			put_text(out, ", ");
		print_reg(out, block->function, live_in->reg);
		if (live_in->lanes == ALL_LANES)
			continue;
		put_char(out, ':');
		put_hexadecimal(out, live_in->lanes, 16, "0123456789ABCDEF");
	}
	put_char(out, '\n');
}

static void print_line(const BodyPrinter *printer, const Instr *instr)
{
	const uint32_t bundled = instr->flags & INSTR_BUNDLED;

	start_line(printer, bundled & INSTR_BUNDLED_WITH_PREVIOUS ? STR("    ") : STR("  "));
	print_instr(printer->out, instr);
	if (bundled == INSTR_BUNDLED_WITH_NEXT)
		put_text(printer->out, " {");
	put_char(printer->out, '\n');
	if (bundled == INSTR_BUNDLED_WITH_PREVIOUS)
		start_line(printer, STR("  }\n"));
}

static void print_block(BodyPrinter *printer, const Block *block)
{
	print_label(printer, block);

	const bool has_lists = print_successors(printer, block) || block->live_ins.count;

	if (block->live_ins.count)
		print_live_ins(printer, block);
	if (has_lists && block->first)
		start_line(printer, STR("\n"));
	for_each_instr (instr, block)
		print_line(printer, instr);
}

void print_blocks(Buffer *out, const Function *fn, Str margin, bool simplify)
{
	Arena arena = {};
	BodyPrinter printer = { out, margin, simplify, { .arena = &arena } };

	for_each_block (block, fn) {
		if (block->previous)
			start_line(&printer, STR("\n"));
		print_block(&printer, block);
	}
	arena_release(&arena);
}

void print_body(Buffer *out, const Function *fn)
{
	print_blocks(out, fn, STR(""), false);
}
