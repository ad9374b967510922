#include "mir/text/yaml/events.h"

/* Moves to byte `offset`, and gives what is left of its piece. */
static Str seek(const YamlReader *reader, Place *place, size_t offset)
{
	const Str *pieces = reader->pieces.items;

	while (offset < place->piece_start)
		place->piece_start -= pieces[--place->piece].size;
	while (offset >= place->piece_start + pieces[place->piece].size &&
	       place->piece + 1 < reader->pieces.count)
		place->piece_start += pieces[place->piece++].size;
	place->bytes = offset;
	return str_drop(pieces[place->piece],
			MIN(offset - place->piece_start, pieces[place->piece].size));
}

/* YAML forbids tabs in indentation, but llc counts each as one space. */
static void replace_indenting_tabs(YamlReader *reader, unsigned char *text, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (reader->is_in_margin && text[i] == '\t')
			text[i] = ' ';
		reader->is_in_margin = text[i] == '\n' ||
				       (reader->is_in_margin && (text[i] == ' ' || text[i] == '-'));
	}
}

static int supply_input(void *context, unsigned char *into, size_t room, size_t *supplied)
{
	YamlReader *reader = context;
	const Str piece = seek(reader, &reader->supplied, reader->supplied.bytes);

	*supplied = MIN(room, piece.size);
	reader->supplied.bytes += *supplied;
	memcpy(into, piece.data, *supplied);
	if (reader->has_tabs)
		replace_indenting_tabs(reader, into, *supplied);
	return 1;
}

static bool is_ascii(Str text)
{
	unsigned char all = 0;

	for (size_t i = 0; i < text.size; i++)
		all |= (unsigned char)text.data[i];
	return all < 0x80;
}

static const char *byte_at(YamlReader *reader, size_t offset)
{
	return seek(reader, &reader->located, offset).data;
}

Loc loc_of_mark(YamlReader *reader, yaml_mark_t mark)
{
	const Source *source = reader->parser->file->source;
	const Place *place = &reader->located;

	if (reader->is_ascii)
		return source_loc(source, byte_at(reader, mark.index));
	for (; reader->located_characters > mark.index; reader->located_characters--)
		while ((*byte_at(reader, place->bytes - 1) & 0xc0) == 0x80)
			continue;
	for (; reader->located_characters < mark.index; reader->located_characters++)
		while ((*byte_at(reader, place->bytes + 1) & 0xc0) == 0x80)
			continue;
	return source_loc(source, byte_at(reader, place->bytes));
}

[[noreturn]] static void fail_syntax(YamlReader *reader)
{
	const yaml_parser_t *library = &reader->library;
	const Source *source = reader->parser->file->source;
	const Loc loc = library->error == YAML_READER_ERROR
				? source_loc(source, byte_at(reader, library->problem_offset))
				: loc_of_mark(reader, library->problem_mark);

	fail_at(reader->scanner, loc, "malformed YAML: %s%s%s",
		library->problem ? library->problem : "out of memory", library->context ? " " : "",
		library->context ? library->context : "");
}

yaml_event_type_t next_event(YamlReader *reader)
{
	yaml_event_delete(&reader->event);
	if (!yaml_parser_parse(&reader->library, &reader->event))
		fail_syntax(reader);
	if (reader->event.type == YAML_ALIAS_EVENT)
		fail_at(reader->scanner, event_loc(reader), "MIR has no YAML aliases");
	return reader->event.type;
}

YamlReader *open_yaml_reader(Parser *parser, StrList pieces)
{
	YamlReader *reader = ARENA_NEW(&parser->scratch, YamlReader);

	parser->yaml = reader;
	reader->parser = parser;
	reader->scanner = &parser->scanner;
	reader->pieces = pieces;
	reader->is_ascii = reader->is_in_margin = true;
	for_each (piece, &pieces) {
		reader->is_ascii &= is_ascii(*piece);
		reader->has_tabs |= memchr(piece->data, '\t', piece->size) != nullptr;
	}
	if (!yaml_parser_initialize(&reader->library))
		fail_syntax(reader);
	yaml_parser_set_input(&reader->library, supply_input, reader);
	yaml_parser_set_encoding(&reader->library, YAML_UTF8_ENCODING);
	return reader;
}

void release_yaml_reader(Parser *parser)
{
	if (!parser->yaml)
		return;
	yaml_event_delete(&parser->yaml->event);
	yaml_parser_delete(&parser->yaml->library);
	parser->yaml = nullptr;
}
