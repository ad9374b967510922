/*
 * An index of the embedded LLVM IR module.  The module is never parsed whole: it passes through as
 * written, and we look up only what machine functions refer to.  Names are keyed as
 * name_canonical writes them, without their sigil.
 */
#ifndef MIR_TEXT_IR_MODULE_H
#define MIR_TEXT_IR_MODULE_H

#include "mir/function_info.h"
#include "mir/support/map.h"

/* A variable, an alias or a function. */
typedef struct {
	Str name;
	Str prefix;	/* what precedes a function's name, or follows a variable's */
	Str parameters; /* without the parentheses */
	Str suffix;	/* a function's attributes */
	Str body;	/* without the braces */
	bool is_function;
} IrGlobal;

typedef struct {
	Str triple;
	Map global_numbers, definition_numbers;
	VECTOR(IrGlobal) globals;
	StrList definitions;
} IrModule;

void ir_module_index(Arena *arena, IrModule *module, Str text);

const IrGlobal *ir_find_global(const IrModule *module, Str name);

/* What follows the `=` of an attribute group, a metadata node or a type: "#0", "!12", "%pair". */
const Str *ir_find_definition(const IrModule *module, Str name_with_sigil);

uint32_t ir_global_address_space(const IrGlobal *global);

/* The calling convention and the attributes. */
IrFunction ir_describe_function(Arena *arena, const IrModule *module, const IrGlobal *function);

#endif
