/* The same operation in another encoding, whose operands answer to the same names. */
#ifndef PASSES_SHARED_REENCODE_H
#define PASSES_SHARED_REENCODE_H

#include "mir/build.h"

typedef struct {
	OperandName name;
	Operand value;
} NamedOperand;

/*
 * An `opcode` instruction placed before `original`.  Each operand comes from `given`, or else from
 * `original`, or else is zero.
 */
Instr *build_reencoded(Instr *original, Opcode opcode, const NamedOperand *given, size_t count);

/* The first operand with an effect that `opcode` has no place for, or nullptr. */
const Operand *operand_lost_in(const Instr *original, Opcode opcode);

#endif
