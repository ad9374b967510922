/*
 * Finds the functions in MIR text by its lines.  The updater cannot use the real loader: it must
 * keep every byte of a test, and the test may be for an llc that reads more than we do.
 */
#ifndef MIRTEST_DOCUMENT_H
#define MIRTEST_DOCUMENT_H

#include "mir/support/vector.h"

typedef struct {
	Str name;	   /* as written, with any quotes */
	Str body;	   /* the lines after `body: |` */
	size_t key_indent; /* of that line */
} FunctionText;

typedef struct {
	VECTOR(FunctionText) functions; /* those that have a body */
	bool has_other_text;		/* which no YAML document of llc's would hold */
} Documents;

Documents documents_scan(Arena *arena, Str text);

/* A function's name without its quotes. */
Str function_key(const FunctionText *function);

size_t indent_of(Str line);
bool is_block_label(Str line);

#endif
