/*
 * Fills a function's keys from libyaml's events, as the schema directs.  Nothing is kept that the
 * schema does not ask for, so nesting is as deep as the schema's and no deeper.
 */
#include <errno.h>
#include <stdlib.h>

#include "mir/support/nearest.h"
#include "mir/text/upgrade/upgrade.h"
#include "mir/text/yaml/events.h"
#include "mir/text/yaml/register_lines.h"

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

	if (!scalar.text.size && field_may_be_blank(field))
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
		if (!item)
			fail_at(reader->scanner, event_loc(reader),
				"amdgcn has no use for this list, so it must be empty");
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
	YamlReader *reader = open_yaml_reader(parser, pieces);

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
