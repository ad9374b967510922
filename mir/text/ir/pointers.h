/* Which IR types and values are pointers, and into which address space. */
#ifndef MIR_TEXT_IR_POINTERS_H
#define MIR_TEXT_IR_POINTERS_H

#include "mir/text/ir/locals.h"

/* The address space that an argument or an instruction points into; false if it is no pointer. */
bool ir_local_address_space(const IrLocals *locals, IrLocal local, uint32_t *space);

/* Takes a type from the front of `rest`; false if it is neither a pointer nor a vector of them. */
bool ir_take_pointer_type(Str *rest, uint32_t *space);

#endif
