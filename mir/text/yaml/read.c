/*
 * Fills a function's keys from libyaml's events, as the schema directs.  Nothing is kept that the
 * schema does not ask for, so nesting is as deep as the schema's and no deeper.
 */
#include <errno.h>
#include <stdlib.h>
#include <yaml.h>

#include "mir/support/nearest.h"
#include "mir/text/upgrade/upgrade.h"
#include "mir/text/yaml/register_lines.h"

/* In the text that libyaml reads. */
typedef struct {
	uint32_t piece;
	size_t piece_start; /* in bytes */
	size_t bytes;
} Place;

struct YamlReader {
	Parser *parser;
	Scanner *scanner;
	yaml_parser_t library;
	yaml_event_t event;
	StrList pieces; /* of the source, which libyaml reads as one text */
	Place supplied, located;
	bool is_in_margin; /* only blanks and dashes have been supplied since the last newline */
	size_t located_characters; /* libyaml counts those, not bytes */
	bool is_ascii, has_tabs;
};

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

static Loc loc_of_mark(YamlReader *reader, yaml_mark_t mark)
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

static Loc event_loc(YamlReader *reader)
{
	return loc_of_mark(reader, reader->event.start_mark);
}

static Str event_text(const YamlReader *reader)
{
	return (Str){ (const char *)reader->event.data.scalar.value,
		      reader->event.data.scalar.length };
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

static yaml_event_type_t next_event(YamlReader *reader)
{
	yaml_event_delete(&reader->event);
	if (!yaml_parser_parse(&reader->library, &reader->event))
		fail_syntax(reader);
	if (reader->event.type == YAML_ALIAS_EVENT)
		fail_at(reader->scanner, event_loc(reader), "MIR has no YAML aliases");
	return reader->event.type;
}

[[noreturn]] static void fail_value(YamlReader *reader, const char *expected)
{
	const yaml_event_type_t type = reader->event.type;

	if (type == YAML_SCALAR_EVENT)
		fail_at(reader->scanner, event_loc(reader), "expected %s, found '%.*s'", expected,
			(int)MIN(event_text(reader).size, 60), event_text(reader).data);
	fail_at(reader->scanner, event_loc(reader), "expected %s, found a %s", expected,
		type == YAML_SEQUENCE_START_EVENT ? "list" : "mapping");
}

/* ---- Scalars ---- */

static Scalar event_scalar(YamlReader *reader)
{
	const bool is_quoted = reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;

	return (Scalar){ event_text(reader), event_loc(reader) + is_quoted };
}

static bool read_bool(YamlReader *reader)
{
	static const Spelling truths[] = {
		SPELL("false", 0), SPELL("true", 1), SPELL("False", 0), SPELL("True", 1),
		SPELL("FALSE", 0), SPELL("TRUE", 1), SPELL("no", 0),	SPELL("yes", 1),
		SPELL("No", 0),	   SPELL("Yes", 1),  SPELL("NO", 0),	SPELL("YES", 1),
		SPELL("off", 0),   SPELL("on", 1),   SPELL("Off", 0),	SPELL("On", 1),
		SPELL("OFF", 0),   SPELL("ON", 1),   SPELL("n", 0),	SPELL("y", 1),
		SPELL("N", 0),	   SPELL("Y", 1),    SPELLINGS_END,
	};
	uint32_t value;

	if (!spelling_find(truths, event_text(reader), &value))
		fail_value(reader, "true or false");
	return value;
}

static uint64_t read_integer(YamlReader *reader, const Field *field)
{
	const Str text = event_text(reader);
	const bool is_signed = field->kind == FIELD_SIGNED;
	char *end;

	errno = 0;

	const uint64_t value =
		is_signed ? (uint64_t)strtoll(text.data, &end, 0) : strtoull(text.data, &end, 0);

	if (end != str_end(text) || !(is_digit(text.data[0]) || (is_signed && text.data[0] == '-')))
		fail_value(reader, is_signed ? "an integer" : "an unsigned integer");
	if (errno || !(is_signed ? fits_signed : fits_unsigned)((int64_t)value, 8 * field->size))
		fail_at(reader->scanner, event_loc(reader), "this number does not fit in %u bits",
			8 * field->size);
	if (field->kind == FIELD_ALIGNMENT && value != field->initial && !is_power_of_two(value))
		fail_value(reader, "a power of two");
	return value;
}

static uint32_t read_choice(YamlReader *reader, const Field *field)
{
	const Str text = event_text(reader);
	uint32_t value;

	if (!spelling_find(field->choices, text, &value))
		fail_unknown(reader->scanner, event_loc(reader), "value", text,
			     spelling_nearest(field->choices, text));
	return value;
}

static Reg read_register(YamlReader *reader, const Field *field)
{
	const Scalar scalar = event_scalar(reader);

	if (!scalar.text.size && field->key.size && !field->initial && !field->presence)
		return NO_REG;
	scan_scalar(reader->scanner, scalar);

	const Reg reg = parse_physical_register(reader->parser);

	expect_end(reader->scanner);
	if (field->reg_class && reg != field->initial && !class_contains(field->reg_class, reg))
		fail_at(reader->scanner, scalar.loc, "%.*s must be a register of class %.*s",
			STR_ARG(field->key), STR_ARG(class_name(field->reg_class)));
	return reg;
}

static uint64_t read_number(YamlReader *reader, const Field *field)
{
	switch (field->kind) {
	case FIELD_BOOL:
	case FIELD_BIT:
		return read_bool(reader);
	case FIELD_CHOICE:
		return read_choice(reader, field);
	case FIELD_REGISTER:
		return read_register(reader, field);
	default:
		return read_integer(reader, field);
	}
}

static Scalar read_string(YamlReader *reader)
{
	Scalar scalar = event_scalar(reader);

	scalar.text =
		scalar.text.size ? arena_copy(&reader->parser->fn->arena, scalar.text) : STR("");
	return scalar;
}

/* ---- Mappings and lists ---- */

static void read_value(YamlReader *reader, const Field *field, void *record);

/* A key with nothing after it is an empty list or mapping. */
static bool is_null(const YamlReader *reader)
{
	if (reader->event.type != YAML_SCALAR_EVENT ||
	    reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
		return false;

	const Str text = event_text(reader);

	return !text.size || str_equal(text, STR("~")) || str_equal(text, STR("null"));
}

static void read_list(YamlReader *reader, const Field *item, AnyVector *list)
{
	if (is_null(reader))
		return;
	if (reader->event.type != YAML_SEQUENCE_START_EVENT)
		fail_value(reader, "a list");
	while (next_event(reader) != YAML_SEQUENCE_END_EVENT) {
		if (list->count == list->capacity)
			list->items = vector_grown(&reader->parser->fn->arena, list->items,
						   &list->capacity, item->size);

		void *record = list->items + (size_t)list->count++ * item->size;

		if (item->kind == FIELD_MAPPING)
			mapping_initialize(item, record);
		read_value(reader, item, record);
	}
}

static void read_former_save_point(YamlReader *reader, SavePointList *points)
{
	const Scalar value = read_string(reader);
	const Loc start = event_loc(reader), end = loc_of_mark(reader, reader->event.end_mark);

	upgrade_save_point(reader->parser, value, (Revision){ .loc = start, .size = end - start },
			   points);
}

/* Keys mostly come in the schema's order, so the search starts at `likely`. */
static const Field *find_key(YamlReader *reader, const Field *mapping, const Field *likely)
{
	if (reader->event.type != YAML_SCALAR_EVENT)
		fail_value(reader, "a key");

	if (likely->key.size && str_equal(likely->key, event_text(reader)))
		return likely;

	const Scalar key = event_scalar(reader);
	Nearest nearest = { .wanted =
				    upgrade_name(reader->parser, renamed_keys, key.text, key.loc) };

	for_each_field (field, mapping)
		if (str_equal(field->key, nearest.wanted))
			return field;
	for_each_field (field, mapping)
		nearest_offer(&nearest, field->key);
	fail_unknown(reader->scanner, event_loc(reader), "key", nearest.wanted, nearest.best);
}

[[noreturn]] static void fail_repeated_key(YamlReader *reader, const Field *field)
{
	if (field == function_schema.fields)
		fail_at(reader->scanner, event_loc(reader),
			"a second function starts here; put a line of '---' before it");
	fail_at(reader->scanner, event_loc(reader), "the key '%.*s' is given twice",
		STR_ARG(field->key));
}

/* Returns a bit for each field that was given. */
static uint64_t read_members(YamlReader *reader, const Field *mapping, void *record)
{
	uint64_t given = 0;

	for (const Field *field = mapping->fields; next_event(reader) != YAML_MAPPING_END_EVENT;
	     field++) {
		field = find_key(reader, mapping, field);

		const uint64_t bit = UINT64_C(1) << (field - mapping->fields);

		if (given & bit)
			fail_repeated_key(reader, field);
		given |= bit;
		next_event(reader);
		read_value(reader, field, record);
	}
	return given;
}

static void read_mapping(YamlReader *reader, const Field *mapping, void *record)
{
	const Loc loc = event_loc(reader);
	uint64_t given = 0;

	if (mapping->flags & KEY_LOCATED)
		*(Loc *)record = loc;
	if (reader->event.type == YAML_MAPPING_START_EVENT)
		given = read_members(reader, mapping, record);
	else if (!is_null(reader))
		fail_value(reader, "keys with values");
	for_each_field (field, mapping) {
		if (field->flags & KEY_REQUIRED && !(given & 1))
			fail_at(reader->scanner, loc, "the key '%.*s' is missing",
				STR_ARG(field->key));
		if (given & 1 && field->applies && !field->applies(record))
			fail_at(reader->scanner, loc, "this type of object has no key '%.*s'",
				STR_ARG(field->key));
		given >>= 1;
	}
}

static void read_value(YamlReader *reader, const Field *field, void *record)
{
	void *value = (char *)record + field->offset;

	if (field->presence)
		*((bool *)record + field->presence) = true;
	if (field->kind == FIELD_MAPPING)
		read_mapping(reader, field, value);
	else if (field->flags & KEY_WAS_SAVE_POINT && reader->event.type == YAML_SCALAR_EVENT &&
		 !is_null(reader))
		read_former_save_point(reader, value);
	else if (field->kind == FIELD_LIST)
		read_list(reader, field->fields, value);
	else if (reader->event.type != YAML_SCALAR_EVENT)
		fail_value(reader, "a single value");
	else if (field->kind == FIELD_STRING)
		*(Scalar *)value = read_string(reader);
	else
		field_set_number(field, record, read_number(reader, field));
}

static void read_pieces(Parser *parser, StrList pieces)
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

	while (next_event(reader) == YAML_STREAM_START_EVENT ||
	       reader->event.type == YAML_DOCUMENT_START_EVENT)
		continue;
	read_value(reader, &function_schema, parser->keys);
	while (next_event(reader) != YAML_STREAM_END_EVENT)
		continue;
	release_yaml_reader(parser);
}

void read_keys(Parser *parser, DocumentParts parts)
{
	StrList pieces = {};
	const RegisterLines lines = leave_out_repeats(&parser->scratch, parts.before, &pieces);

	vector_push(&parser->scratch, &pieces, parts.after);
	read_pieces(parser, pieces);
	if (!restore_repeats(&parser->scratch, parser->file->source, &lines,
			     &parser->keys->registers))
		fail_at(&parser->scanner,
			source_loc(parser->file->source, lines.all.items[0].start),
			"each line of this list must hold one register");
}

void release_yaml_reader(Parser *parser)
{
	if (!parser->yaml)
		return;
	yaml_event_delete(&parser->yaml->event);
	yaml_parser_delete(&parser->yaml->library);
	parser->yaml = nullptr;
}
