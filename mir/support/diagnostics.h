/*
 * Messages about a source file: file:line:col, the text, the line and a caret.  They collect in a
 * buffer, so that work done on several threads is still reported in file order.
 */
#ifndef MIR_SUPPORT_DIAGNOSTICS_H
#define MIR_SUPPORT_DIAGNOSTICS_H

#include "mir/support/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_REMARK } Severity;

typedef struct {
	const Source *source;
	bool colour;
	unsigned error_count;
	Buffer text;
} Diagnostics;

[[gnu::format(printf, 4, 5)]]
void diagnose(Diagnostics *diagnostics, Severity severity, Loc loc, const char *format, ...);
[[gnu::format(printf, 4, 0)]]
void diagnose_list(Diagnostics *diagnostics, Severity severity, Loc loc, const char *format,
		   va_list arguments);

/* Writes what has collected to stderr and frees it. */
void diagnostics_flush(Diagnostics *diagnostics);

/* Whether stderr is a terminal whose user has not set NO_COLOR. */
bool stderr_wants_colour(void);

#endif
