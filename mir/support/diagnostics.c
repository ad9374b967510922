#include "mir/support/diagnostics.h"

#include <stdlib.h>
#include <unistd.h>

#include "mir/support/file.h"

/* A line is shown to this many bytes on each side of the caret. */
enum { CONTEXT_WIDTH = 200 };

static const struct {
	char label[12], colour[8];
} severities[] = {
	[SEVERITY_ERROR] = { "error: ", "1;31" },
	[SEVERITY_WARNING] = { "warning: ", "1;35" },
	[SEVERITY_NOTE] = { "note: ", "1;36" },
	[SEVERITY_REMARK] = { "remark: ", "1;34" },
};

static void put_coloured(Diagnostics *diagnostics, const char *colour, const char *text)
{
	if (diagnostics->colour)
		put_format(&diagnostics->text, "\033[%sm%s\033[0m", colour, text);
	else
		put_text(&diagnostics->text, text);
}

/* Control characters from the input must not drive the user's terminal. */
static void mask_control_characters(Buffer *text, size_t from)
{
	for (size_t i = from; i < text->size; i++)
		if ((unsigned char)text->data[i] < ' ' && text->data[i] != '\t')
			text->data[i] = '?';
}

static void put_excerpt(Diagnostics *diagnostics, Position position)
{
	Buffer *out = &diagnostics->text;
	const size_t caret = position.column - 1;
	const size_t first = caret > CONTEXT_WIDTH ? caret - CONTEXT_WIDTH : 0;
	const size_t end = MIN(position.line_text.size, caret + CONTEXT_WIDTH);
	const char *line = position.line_text.data;
	const size_t start = out->size;

	put_str(out, str_between(line + first, line + end));
	mask_control_characters(out, start);
	put_char(out, '\n');
	/* Tabs are copied and UTF-8 continuation bytes skipped, so that the caret lines up. */
	for (size_t i = first; i < caret; i++)
		if ((line[i] & 0xc0) != 0x80)
			put_char(out, line[i] == '\t' ? '\t' : ' ');
	put_coloured(diagnostics, "1;32", "^");
	put_char(out, '\n');
}

void diagnose_list(Diagnostics *diagnostics, Severity severity, Loc loc, const char *format,
		   va_list arguments)
{
	Buffer *out = &diagnostics->text;
	const Position position = source_position(diagnostics->source, loc);

	diagnostics->error_count += severity == SEVERITY_ERROR;
	put_format(out, "%s:%u:%u: ", diagnostics->source->name, position.line, position.column);
	put_coloured(diagnostics, severities[severity].colour, severities[severity].label);

	const size_t start = out->size;

	put_format_list(out, format, arguments);
	mask_control_characters(out, start);
	put_char(out, '\n');
	put_excerpt(diagnostics, position);
}

void diagnose(Diagnostics *diagnostics, Severity severity, Loc loc, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	diagnose_list(diagnostics, severity, loc, format, arguments);
	va_end(arguments);
}

void diagnostics_flush(Diagnostics *diagnostics)
{
	if (diagnostics->text.size)
		descriptor_write(STDERR_FILENO, buffer_text(&diagnostics->text));
	buffer_release(&diagnostics->text);
}

bool stderr_wants_colour(void)
{
	const char *refusal = getenv("NO_COLOR");

	return isatty(STDERR_FILENO) && !(refusal && *refusal);
}
