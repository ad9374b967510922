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

/* The address space that an argument or an instruction points into; false if it is no pointer. */
bool ir_local_address_space(const IrLocals *locals, IrLocal local, uint32_t *space);

/* Takes a type from the front of `rest`; false if it is neither a pointer nor a vector of them. */
bool ir_take_pointer_type(Str *rest, uint32_t *space);

#endif
