/*
 * function = { file, target, states, registers }
 * state    = { lines, blocks } for the input, and { pass, rows, events, lines, blocks } after it
 * line     = [ text ] | [ text, instruction id, input line, SGPRs, VGPRs, AGPRs ]
 * block    = [ number, index of its label's line, successor, ... ]
 * row      = [ index of a line before or -1, index of a line after or -1 ]
 * event    = [ rule, whether it applied, reason, instruction id, input line ]
 */
#include "src/mirrun/report/report.h"

#include "mir/analysis/pressure.h"

static const char markup[] = {
#embed "page.html" suffix(, 0)
};

static const char style[] = {
#embed "page.css" suffix(, 0)
};

static const char script[] = {
#embed "graph.js" suffix(, )
#embed "plot.js" suffix(, )
#embed "page.js" suffix(, 0)
};

Str report_opening(Arena *arena)
{
	return arena_format(arena, "%s<style>\n%s</style>\n", markup, style);
}

Str report_closing(Arena *arena)
{
	return arena_format(arena, "<script>\n%s</script>\n", script);
}

/* With `<` escaped, no text can end the script element that holds the data. */
static void put_string(Buffer *out, Str text)
{
	put_char(out, '"');
	for (size_t i = 0; i < text.size; i++) {
		const unsigned char c = (unsigned char)text.data[i];

		if (c < ' ' || c == '"' || c == '\\' || c == '<')
			put_format(out, "\\u%04x", c);
		else
			put_char(out, (char)c);
	}
	put_char(out, '"');
}

static void start_array(Buffer *out)
{
	put_text(out, out->data[out->size - 1] == '[' ? "[" : ",\n[");
}

static void put_next_number(Buffer *out, int64_t number)
{
	put_char(out, ',');
	put_signed(out, number);
}

static void put_lines(Buffer *out, const Source *source, const Function *fn, const Snapshot *body)
{
	Arena arena = {};
	const Liveness liveness = compute_liveness(&arena, fn);
	const PressureProfile profile = compute_pressure(&arena, fn, &liveness);

	put_text(out, "\"lines\":[");
	for_each (line, &body->lines) {
		start_array(out);
		put_string(out, line->text);
		if (line->instr) {
			const Pressure pressure = instr_pressure(&profile, &liveness, line->instr);

			put_next_number(out, line->instr->id);
			put_next_number(out, source_position(source, line->instr->loc).line);
			put_next_number(out, pressure_sgprs(pressure));
			put_next_number(out, pressure_vgprs(pressure));
			put_next_number(out, pressure_agprs(pressure));
		}
		put_char(out, ']');
	}
	put_char(out, ']');
	arena_release(&arena);
}

static void finish_state(Buffer *out, const Source *source, const Function *fn,
			 const Snapshot *body)
{
	put_lines(out, source, fn, body);
	put_text(out, ",\"blocks\":[");
	for_each (line, &body->lines) {
		if (line->kind != LINE_LABEL)
			continue;
		start_array(out);
		put_unsigned(out, line->block_number);
		put_next_number(out, line - body->lines.items);
		for_each (edge, &line->block->successors)
			put_next_number(out, edge->block->number);
		put_char(out, ']');
	}
	put_text(out, "]}");
}

/* The name has an element of its own, so that the page reads only the function that it shows. */
void report_begin_function(Buffer *out, const Source *source, const Function *fn,
			   const Snapshot *body)
{
	put_text(out, "<script type=\"application/json\" class=\"name\">");
	put_string(out, fn->name);
	put_text(out, "</script>\n<script type=\"application/json\">{\"file\":");
	put_string(out, str_of(source->name));
	put_text(out, ",\"target\":");
	put_string(out, subtarget_name(&fn->target));
	put_text(out, ",\"states\":[{");
	finish_state(out, source, fn, body);
}

static void put_event(Buffer *out, Arena *arena, const Source *source, const RuleEvent *event)
{
	start_array(out);
	put_string(out, rule_name(arena, event->rule));
	put_text(out, event->verdict == APPLIED ? ",true," : ",false,");
	put_string(out, event_reason(event));
	put_next_number(out, event->instr_id);
	put_next_number(out, source_position(source, event->loc).line);
	put_char(out, ']');
}

void report_step(Buffer *out, const Source *source, const Function *fn, ReportStep step)
{
	Arena arena = {};

	put_format(out, ",\n{\"pass\":\"%s\",\"rows\":[", step.pass);
	for_each (row, step.rows) {
		start_array(out);
		put_signed(out, row->before ? row->before - step.before->lines.items : -1);
		put_next_number(out, row->after ? row->after - step.body->lines.items : -1);
		put_char(out, ']');
	}
	put_text(out, "],\"events\":[");
	for_each (event, step.events)
		put_event(out, &arena, source, event);
	put_text(out, "],");
	finish_state(out, source, fn, step.body);
	arena_release(&arena);
}

/* For each register, its number in the input or -1.  Loading renumbers them, but reasons do not. */
void report_end_function(Buffer *out, const Function *fn)
{
	put_text(out, "],\"registers\":[");
	for_each (reg, &fn->regs) {
		put_text(out, reg == fn->regs.items ? "" : ",");
		put_signed(out, (int64_t)reg->written_number - 1);
	}
	put_text(out, "]}</script>\n");
}
