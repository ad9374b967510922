#include "mir/text/yaml/register_lines.h"

#define LIST_START "\nregisters:\n"
#define LINE_START "  - { id: "
#define CONTINUATION "      flags: "

/* llc wraps a long entry before its last key. */
static bool take_rest_of_entry(Str *text)
{
	Str line = str_split(text, '\n');

	if (str_ends_with(line, STR(", ")) && str_starts_with(*text, STR(CONTINUATION)))
		line = str_split(text, '\n');
	return str_ends_with(line, STR("}"));
}

/* A leading zero would make the id octal, and ten digits might not fit. */
static bool take_line(Str *rest, RegisterLine *line)
{
	Str text = *rest;

	if (!str_consume(&text, STR(LINE_START)) || (text.data[0] == '0' && is_digit(text.data[1])))
		return false;
	*line = (RegisterLine){ .start = rest->data, .after_id = text.data };
	while (is_digit(*line->after_id) && line->after_id - text.data < 9)
		line->id = 10 * line->id + (uint32_t)(*line->after_id++ - '0');
	if (line->after_id == text.data || *line->after_id != ',' || !take_rest_of_entry(&text))
		return false;
	*rest = text;
	return true;
}

RegisterLines leave_out_repeats(Arena *arena, Str keys, StrList *pieces)
{
	const char *list = str_find(keys, STR(LIST_START));
	Str rest = str_between(list ? list + strlen(LIST_START) : keys.data, str_end(keys));
	const uint32_t first_piece = pieces->count;
	RegisterLines lines = {};
	Map models = {};

	vector_push(arena, pieces, str_between(keys.data, rest.data));
	for (RegisterLine line; list && take_line(&rest, &line);) {
		uint32_t *model = map_slot(arena, &models, str_between(line.after_id, rest.data));

		if (!*model) {
			vector_push(arena, &lines.models, line);
			vector_push(arena, pieces, str_between(line.start, rest.data));
			*model = lines.models.count;
		}
		line.model = *model - 1;
		vector_push(arena, &lines.all, line);
	}
	/* The list goes on in some other style. */
	if (rest.size && !is_letter(rest.data[0])) {
		pieces->count = first_piece;
		rest = keys;
		lines = (RegisterLines){};
	}
	vector_push(arena, pieces, rest);
	return lines;
}

bool restore_repeats(Arena *arena, const Source *source, const RegisterLines *lines,
		     RegisterEntries *entries)
{
	if (lines->all.count == lines->models.count)
		return true;
	if (entries->count != lines->models.count)
		return false;

	RegisterEntry *restored = ARENA_ARRAY(arena, RegisterEntry, lines->all.count);

	for (uint32_t i = 0; i < lines->all.count; i++) {
		const RegisterLine *line = &lines->all.items[i];
		const Loc shift = (Loc)(line->after_id - lines->models.items[line->model].after_id);

		restored[i] = entries->items[line->model];
		restored[i].id = line->id;
		restored[i].loc = source_loc(source, line->start + strlen("  - "));
		restored[i].class_name.loc += shift;
		restored[i].preferred.loc += shift;
	}
	*entries = (RegisterEntries){ restored, lines->all.count, lines->all.count };
	return true;
}
