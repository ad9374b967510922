/* What the printer's files ask of each other. */
#ifndef MIR_TEXT_PRINT_PRINTER_H
#define MIR_TEXT_PRINT_PRINTER_H

#include "mir/text/print.h"
#include "mir/text/syntax/spelling.h"

/* Every line starts with `margin`, even an empty one. */
void print_blocks(Buffer *out, const Function *fn, Str margin, bool simplify);

typedef struct {
	bool is_result; /* stands before the `=` */
	bool shows_type, shows_tie;
} OperandStyle;

void print_operand(Buffer *out, const Operand *operand, OperandStyle style);
void print_memory(Buffer *out, const Function *fn, const MemoryOperand *memory);
void print_offset(Buffer *out, int64_t offset);

#endif
