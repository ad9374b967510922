/* The constant addresses that memory operands write in backquotes. */
#ifndef MIR_TEXT_IR_CONSTANT_H
#define MIR_TEXT_IR_CONSTANT_H

#include "mir/support/buffer.h"

/*
 * Appends "TYPE VALUE" as LLVM 22 would print it: pointers are opaque, and so a bit cast or an
 * offset of zero is only its operand.
 */
void put_ir_constant(Buffer *out, Str constant);

#endif
