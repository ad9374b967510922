/* The words of a debug expression: the operations and base types of DWARF 5, and LLVM's own. */
#ifndef MIR_TEXT_SYNTAX_DWARF_H
#define MIR_TEXT_SYNTAX_DWARF_H

#include "mir/text/syntax/spelling.h"

enum {
	DWARF_SWAP = 0x16,
	DWARF_LITERAL_0 = 0x30,
	DWARF_REGISTER_0 = 0x50,
	DWARF_BASE_REGISTER_0 = 0x70,
	DWARF_STACK_VALUE = 0x9f,
	DWARF_FRAGMENT = 0x1000,
	DWARF_CONVERT = 0x1001,
	DWARF_ENTRY_VALUE = 0x1003,
	DWARF_ARGUMENT = 0x1005,

	/* Each of the three that end in 0 is the first of this many. */
	DWARF_SERIES_SIZE = 32,
};

/* The number that "DW_OP_..." or "DW_ATE_..." stands for; false if there is none. */
bool dwarf_find(Str name, uint64_t *number);

/* Each appends the name, or the number if it has none. */
void put_dwarf_operation(Buffer *out, uint64_t operation);
void put_dwarf_encoding(Buffer *out, uint64_t encoding);

static inline bool dwarf_names_register(uint64_t operation)
{
	return operation >= DWARF_REGISTER_0 &&
	       operation < DWARF_BASE_REGISTER_0 + DWARF_SERIES_SIZE;
}

/* How many numbers follow the operation. */
unsigned dwarf_argument_count(uint64_t operation);

/* Whether LLVM gives it a meaning in an expression. */
bool dwarf_is_supported(uint64_t operation);

#endif
