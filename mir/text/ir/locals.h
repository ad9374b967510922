/* The arguments, instructions and blocks of one IR function, by name or number. */
#ifndef MIR_TEXT_IR_LOCALS_H
#define MIR_TEXT_IR_LOCALS_H

#include "mir/text/ir/module.h"

typedef enum { LOCAL_NONE, LOCAL_ARGUMENT, LOCAL_INSTRUCTION, LOCAL_BLOCK } IrLocalKind;

/* Set the first three fields.  The body is indexed at the first question. */
typedef struct {
	Arena *arena;
	const IrModule *module;
	const IrGlobal *function;
	Map places;
	bool is_indexed;
} IrLocals;

typedef struct {
	IrLocalKind kind;
	Str text; /* from an argument's type, or an instruction's opcode, to the end of the line */
} IrLocal;

IrLocal ir_find_local(IrLocals *locals, Str name);

#endif
