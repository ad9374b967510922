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
	bool needs_code; /* a function that this module defines, and not only for inlining */
} IrGlobal;

/* An attribute group, a metadata node or a type. */
typedef struct {
	Str name;	   /* with its sigil: "#0", "!12", "%pair" */
	Str text;	   /* what follows the `=` */
	bool is_reachable; /* a numbered node that the rest of the module leads to */
} IrDefinition;

typedef struct {
	Map numbers;
	VECTOR(IrDefinition) list;
} IrDefinitions;

typedef struct {
	Str triple;
	Map global_numbers;
	VECTOR(IrGlobal) globals;
	IrDefinitions definitions;
	bool has_unreachable_nodes;
} IrModule;

void ir_module_index(Arena *arena, IrModule *module, Str text);

const IrGlobal *ir_find_global(const IrModule *module, Str name);

void ir_define(Arena *arena, IrDefinitions *definitions, Str name, Str text);
const IrDefinition *ir_find_definition(const IrDefinitions *definitions, Str name);

/* If `text` starts with a named type, what the name stands for; else `text`. */
Str ir_resolve_type(const IrModule *module, Str text);

uint32_t ir_global_address_space(const IrGlobal *global);

/* The calling convention and the attributes. */
IrFunction ir_describe_function(Arena *arena, const IrModule *module, const IrGlobal *function);

#endif
