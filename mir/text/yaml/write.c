#include "mir/text/yaml/write.h"

#include "mir/text/yaml/quoting.h"

enum { KEY_WIDTH = 16, WRAP_COLUMN = 70, INDENT_STEP = 2 };

typedef struct {
	Buffer *out;
	size_t line_start;
	bool simplify;
} Writer;

/* ---- Which keys are shown ---- */

static const void *value_of(const Field *field, const void *record)
{
	return (const char *)record + field->offset;
}

static bool has_default(const Field *field, const void *record);

static inline bool is_shown(const Field *field, const void *record, bool simplify)
{
	if (field->presence)
		return *((const bool *)record + field->presence);
	if (field->applies && !field->applies(record))
		return false;
	if (field->flags & KEY_REQUIRED)
		return true;
	return !(simplify || field->flags & KEY_OMITTED_IF_EMPTY) || !has_default(field, record);
}

static bool has_default(const Field *field, const void *record)
{
	switch (field->kind) {
	case FIELD_STRING:
		return !((const Scalar *)value_of(field, record))->text.size;
	case FIELD_LIST:
		return !((const AnyVector *)value_of(field, record))->count;
	case FIELD_MAPPING:
		for_each_field (member, field)
			if (is_shown(member, value_of(field, record), true))
				return false;
		return true;
	default:
		return field_number(field, record) == field->initial;
	}
}

/* ---- Layout ---- */

static size_t column(const Writer *writer)
{
	return writer->out->size - writer->line_start;
}

/* Writing a fixed number and keeping fewer is much faster than writing a varying number. */
static void put_spaces(Buffer *out, size_t count)
{
	if (count > KEY_WIDTH) {
		put_repeated(out, ' ', count);
		return;
	}
	memset(buffer_reserve(out, KEY_WIDTH), ' ', KEY_WIDTH);
	out->size += count;
}

static inline void start_line(Writer *writer, size_t indent)
{
	put_char(writer->out, '\n');
	writer->line_start = writer->out->size;
	put_spaces(writer->out, indent);
}

/* A line is broken only once it is too long already, and keeps its trailing space. */
static void start_flow_item(Writer *writer, size_t bracket_column, bool first)
{
	if (!first)
		put_str(writer->out, STR(", "));
	if (column(writer) > WRAP_COLUMN)
		start_line(writer, bracket_column + INDENT_STEP);
}

static void write_inline(Writer *writer, const Field *field, const void *record);

static void write_flow_mapping(Writer *writer, const Field *mapping, const void *record)
{
	const size_t bracket_column = column(writer);
	bool first = true;

	put_str(writer->out, STR("{ "));
	for_each_field (field, mapping) {
		if (!is_shown(field, record, writer->simplify))
			continue;
		start_flow_item(writer, bracket_column, first);
		put_str(writer->out, field->key);
		put_str(writer->out, STR(": "));
		write_inline(writer, field, record);
		first = false;
	}
	put_str(writer->out, STR(" }"));
}

static void write_flow_list(Writer *writer, const Field *item, const AnyVector *list)
{
	const size_t bracket_column = column(writer);

	put_str(writer->out, STR("[ "));
	for (size_t i = 0; i < list->count; i++) {
		start_flow_item(writer, bracket_column, i == 0);
		write_inline(writer, item, list->items + i * item->size);
	}
	put_str(writer->out, STR(" ]"));
}

static void write_register(Buffer *out, const Field *field, Reg reg)
{
	put_char(out, '\'');
	if (reg || !field_may_be_blank(field))
		put_physical(out, reg);
	put_char(out, '\'');
}

static void write_inline(Writer *writer, const Field *field, const void *record)
{
	Buffer *out = writer->out;

	switch (field->kind) {
	case FIELD_BOOL:
	case FIELD_BIT:
		if (field_number(field, record))
			put_str(out, STR("true"));
		else
			put_str(out, STR("false"));
		break;
	case FIELD_CHOICE:
		put_str(out, spelling_of(field->choices, (uint32_t)field_number(field, record)));
		break;
	case FIELD_UNSIGNED:
	case FIELD_ALIGNMENT:
		put_unsigned(out, field_number(field, record));
		break;
	case FIELD_SIGNED:
		put_signed(out, (int64_t)field_number(field, record));
		break;
	case FIELD_STRING:
		put_yaml_string(out, ((const Scalar *)value_of(field, record))->text);
		break;
	case FIELD_REGISTER:
		write_register(out, field, (Reg)field_number(field, record));
		break;
	case FIELD_MAPPING:
		write_flow_mapping(writer, field, value_of(field, record));
		break;
	case FIELD_LIST:
		if (field->flags & KEY_FLOW)
			write_flow_list(writer, field->fields, value_of(field, record));
		else
			put_str(out, STR("[]"));
		break;
	}
}

static bool takes_own_lines(const Field *field, const void *record)
{
	if (field->flags & KEY_FLOW)
		return false;
	return field->kind == FIELD_MAPPING ||
	       (field->kind == FIELD_LIST && !has_default(field, record));
}

static void write_block(Writer *writer, const Field *field, const void *record, size_t indent);

static void write_key(Writer *writer, const Field *field, const void *record, size_t indent)
{
	put_str(writer->out, field->key);
	put_char(writer->out, ':');
	if (takes_own_lines(field, record)) {
		start_line(writer, indent + INDENT_STEP);
		write_block(writer, field, record, indent + INDENT_STEP);
		return;
	}
	put_spaces(writer->out, KEY_WIDTH - MIN(field->key.size, KEY_WIDTH - 1));
	write_inline(writer, field, record);
}

static void write_block_list(Writer *writer, const Field *item, const AnyVector *list,
			     size_t indent)
{
	for (size_t i = 0; i < list->count; i++) {
		const void *record = list->items + i * item->size;

		if (i)
			start_line(writer, indent);
		put_str(writer->out, STR("- "));
		if (takes_own_lines(item, record))
			write_block(writer, item, record, indent + INDENT_STEP);
		else
			write_inline(writer, item, record);
	}
}

/* The first line has been started. */
static void write_block(Writer *writer, const Field *field, const void *record, size_t indent)
{
	bool first = true;

	if (field->kind == FIELD_LIST) {
		write_block_list(writer, field->fields, value_of(field, record), indent);
		return;
	}
	for_each_field (member, field) {
		if (!is_shown(member, value_of(field, record), writer->simplify))
			continue;
		if (!first)
			start_line(writer, indent);
		write_key(writer, member, value_of(field, record), indent);
		first = false;
	}
}

void yaml_write(Buffer *out, const Field *mapping, const void *record, bool simplify)
{
	Writer writer = { out, out->size, simplify };

	write_block(&writer, mapping, record, 0);
	put_char(out, '\n');
}
