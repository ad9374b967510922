#include "src/mircheck/parser.h"

#include <stdlib.h>

void fail_at(Parser *parser, const char *at, const char *format, ...)
{
	Diagnostics *diagnostics = parser->diagnostics;
	va_list arguments;

	va_start(arguments);
	diagnose_list(diagnostics, SEVERITY_ERROR, source_loc(diagnostics->source, at), format,
		      arguments);
	va_end(arguments);
	diagnostics_flush(diagnostics);
	exit(STATUS_BAD_CHECKS);
}

Str consume_name(Str *text)
{
	const size_t first = text->size && (text->data[0] == '$' || text->data[0] == '@');
	size_t size = first;

	while (size < text->size && (is_letter(text->data[size]) || text->data[size] == '_' ||
				     (size > first && is_digit(text->data[size]))))
		size++;

	const Str name = { text->data, size > first ? size : 0 };

	*text = str_drop(*text, name.size);
	return name;
}

Variable *variable_named(Parser *parser, Str name)
{
	uint32_t *number = map_slot(parser->arena, &parser->variable_numbers, name);

	if (!*number) {
		vector_push(parser->arena, &parser->variables, ARENA_NEW(parser->arena, Variable));
		vector_last(&parser->variables)->name = name;
		*number = parser->variables.count;
	}
	return parser->variables.items[*number - 1];
}

static Variable *definable(Parser *parser, Str name)
{
	Str rest = name;

	if (!consume_name(&rest).size || rest.size || name.data[0] == '@')
		fail_at(parser, name.data,
			"cannot define '%.*s'; a name is a letter or '_', then letters, digits or "
			"'_'",
			STR_ARG(name));
	return variable_named(parser, name);
}

Variable *define_text_variable(Parser *parser, Str name)
{
	Variable *variable = definable(parser, name);

	if (variable->is_number)
		fail_at(parser, name.data, "'%.*s' is already a numeric variable", STR_ARG(name));
	variable->is_text = true;
	return variable;
}

Variable *define_number_variable(Parser *parser, Str name, Format format)
{
	Variable *variable = definable(parser, name);

	if (variable->is_text)
		fail_at(parser, name.data, "'%.*s' is already a string variable", STR_ARG(name));
	if (variable->is_number && !format_equal(variable->format, format))
		fail_at(parser, name.data, "'%.*s' already has another format", STR_ARG(name));
	if (!variable->is_number)
		variable->first_line = parser->line;
	variable->is_number = true;
	variable->format = format;
	return variable;
}
