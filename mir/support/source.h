/* An input file in memory, and positions within it. */
#ifndef MIR_SUPPORT_SOURCE_H
#define MIR_SUPPORT_SOURCE_H

#include "mir/support/buffer.h"

/* A byte offset into the text of a Source. */
typedef uint32_t Loc;

typedef struct LineIndex LineIndex;

/*
 * The text has no byte order mark and no CRLF.  Unless empty it ends in a newline, and a NUL
 * follows it.  Threads may share a Source.
 */
typedef struct {
	const char *name; /* as messages show it */
	Str text;
	LineIndex *lines;
} Source;

typedef struct {
	uint32_t line, column; /* from 1 */
	Str line_text;	       /* without its newline */
} Position;

/* Reads `path`, or stdin for "-".  On failure errno says why. */
bool source_read(Source *source, const char *path);
void source_from_text(Source *source, const char *name, Str text);
/* As source_from_text, but takes over the buffer. */
void source_adopt(Source *source, const char *name, Buffer contents);
void source_release(Source *source);

Position source_position(const Source *source, Loc loc);

static inline Loc source_loc(const Source *source, const char *at)
{
	return (Loc)(at - source->text.data);
}

#endif
