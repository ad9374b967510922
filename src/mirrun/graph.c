#include "src/mirrun/graph.h"

#include "mir/edit_blocks.h"

/* Graphviz reads entities, as well as backslashes, in a label. */
static void put_label_text(Buffer *out, Str text)
{
	for (size_t i = 0; i < text.size; i++) {
		const char c = text.data[i];

		if (c == '"' || c == '\\')
			put_char(out, '\\');
		if (c == '&')
			put_text(out, "&amp;");
		else
			put_char(out, (unsigned char)c < ' ' ? '?' : c);
	}
}

/* Each line is a string of its own, since Graphviz limits the length of one. */
static void put_nodes(Buffer *out, size_t index, const Snapshot *body)
{
	for_each (line, &body->lines) {
		const bool ends_block =
			line == &vector_last(&body->lines) || line[1].kind == LINE_LABEL;

		if (line->kind == LINE_LABEL)
			put_format(out, "\t\tf%zu_bb%u [label=\"", index, line->block_number);
		if (line->kind != LINE_OTHER) {
			put_text(out, line->kind == LINE_LABEL ? "" : "\"\n\t\t\t+ \"");
			put_label_text(out, line->text);
			put_text(out, "\\l");
		}
		if (ends_block)
			put_text(out, "\"];\n");
	}
}

static void put_edges(Buffer *out, size_t index, const Block *block)
{
	for_each (edge, &block->successors) {
		put_format(out, "\t\tf%zu_bb%u -> f%zu_bb%u", index, block->number, index,
			   edge->block->number);
		if (block->successors.count > 1)
			put_format(out, " [label=\"%.0f%%\"]",
				   100.0 * block_edge_probability(block, edge) / PROBABILITY_ONE);
		put_text(out, ";\n");
	}
}

void graph_put_function(Buffer *out, const Function *fn, size_t index, const Snapshot *body)
{
	put_format(out, "\tsubgraph cluster_%zu {\n\t\tlabel=\"", index);
	put_label_text(out, fn->name);
	put_text(out, "\";\n");
	put_nodes(out, index, body);
	for_each_block (block, fn)
		put_edges(out, index, block);
	put_text(out, "\t}\n");
}
