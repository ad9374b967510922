/*
 * What an operand stands for when that is more than a number: a global, metadata, a typed constant.
 */
#ifndef MIR_SYMBOL_H
#define MIR_SYMBOL_H

#include "mir/support/str.h"

/* Immutable once parsed.  Two symbols of one operand kind are the same if their text is. */
typedef struct Symbol {
	Str text;		   /* as printed, without an offset: "@table", "i32 7", "!12" */
	uint32_t bits;		   /* of a typed constant */
	uint32_t element_count;	   /* of a shuffle mask */
	const int32_t *elements;   /* -1 stands for undef */
	const uint64_t *registers; /* the members of a custom mask or a live-out set */
} Symbol;

#endif
