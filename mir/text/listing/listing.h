/*
 * Functions pasted without their file: a bare body, or what llc's -print-before and -print-after
 * list.  The IR is missing, so what refers to it is dropped.
 */
#ifndef MIR_TEXT_LISTING_LISTING_H
#define MIR_TEXT_LISTING_LISTING_H

#include "mir/text/parse/parser.h"

#define LISTING_START "# Machine code for function "

static inline bool is_pasted(const Parser *parser)
{
	return parser->document->kind == DOCUMENT_BODY ||
	       parser->document->kind == DOCUMENT_LISTING;
}

/* Fills the keys from the lines before the first block, and returns the rest. */
Scalar read_listing_head(Parser *parser);

/* Once the body is read: what can be told of the keys that are missing. */
void complete_pasted(Parser *parser);

/* Takes a name, a number or metadata that only the IR could explain. */
void drop_reference(Parser *parser);

/* Takes the "48B" that starts a line while instructions are numbered. */
static inline void skip_slot_index(Parser *parser)
{
	if (unlikely(is_digit(peek(&parser->scanner))) && is_pasted(parser))
		take_word(&parser->scanner);
}

/* After "<regmask". */
Operand parse_listed_mask(Parser *parser);

/* The operands of INLINEASM, whose words a listing spells out. */
bool at_listed_asm(const Scanner *scanner);
void parse_listed_asm(Parser *parser);

#endif
