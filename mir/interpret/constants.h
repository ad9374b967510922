/* What the hardware reads from an operand that is not a register. */
#ifndef MIR_INTERPRET_CONSTANTS_H
#define MIR_INTERPRET_CONSTANTS_H

#include "mir/function.h"
#include "mir/interpret/value.h"

/*
 * `bits` is the operand's width.  Bits that the encoding cannot hold as written are what the
 * hardware would read, and also undefined: the program's author cannot have meant them.
 */
Datum constant_value(const Operand *operand, unsigned bits);

#endif
