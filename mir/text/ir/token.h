/* Just enough of a lexer for LLVM IR to find our way in it. */
#ifndef MIR_TEXT_IR_TOKEN_H
#define MIR_TEXT_IR_TOKEN_H

#include "mir/support/str.h"

/*
 * Takes a word, a quoted string, either of those behind one of `@%!#`, or one other character.
 * Empty at the end.  Comments are skipped.
 */
Str ir_next_token(Str *rest);

static inline Str ir_peek_token(Str rest)
{
	return ir_next_token(&rest);
}

bool ir_accept(Str *rest, Str token);

/* As ir_next_token, but an opening bracket is taken with everything up to its partner. */
Str ir_next_group(Str *rest);

/* Takes groups up to and including the next comma, and returns what came before it. */
Str ir_next_item(Str *rest);

/* A bracketed group without its brackets. */
static inline Str ir_group_contents(Str group)
{
	return group.size < 2 ? STR("") : (Str){ group.data + 1, group.size - 2 };
}

static inline bool ir_starts_with(Str token, char c)
{
	return token.size && token.data[0] == c;
}

/* Takes "addrspace(N)" if it comes next. */
bool ir_accept_address_space(Str *rest, uint32_t *space);

/* Takes everything up to and including the next "!N", which it returns.  Empty at the end. */
Str ir_next_node_name(Str *rest);

Str ir_without_comment(Str line);

#endif
