/* Recognises lines that were meant as directives but that FileCheck passes over in silence. */
#ifndef MIR_SUPPORT_NEAR_MISS_H
#define MIR_SUPPORT_NEAR_MISS_H

#include "mir/support/diagnostics.h"
#include "mir/support/directive.h"
#include "mir/support/map.h"

/* Start with the first three members set. */
typedef struct {
	Arena *arena;
	Diagnostics *diagnostics; /* about the check file */
	Severity severity;
	Map run_line_words;
	bool run_lines_read;
} NearMisses;

/* Says whether a DIRECTIVE_MENTION of `prefix` is a mistyped directive, and reports it if so. */
bool near_miss_report(NearMisses *misses, const Directive *mention, Str prefix);

/* Whether `text` reads as a check pattern rather than as prose. */
bool looks_like_pattern(Str text);

#endif
