/* The sizes of IR types under amdgcn's data layout. */
#ifndef MIR_TEXT_IR_LAYOUT_H
#define MIR_TEXT_IR_LAYOUT_H

#include "mir/text/ir/module.h"

/* In bytes. */
typedef struct {
	uint64_t size, alignment;
} Layout;

/* In bytes: the first power of two that holds `bits`. */
uint64_t natural_alignment(uint64_t bits);

/* For a constant of the type that `text` starts with. */
uint64_t ir_preferred_alignment(const IrModule *module, Str text);

/* Of the segment that holds a kernel's explicit arguments. */
Layout ir_argument_layout(const IrModule *module, const IrGlobal *kernel);

#endif
