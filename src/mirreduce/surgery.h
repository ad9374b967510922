/* Removing instructions from a function, and giving a value to whatever read their results. */
#ifndef SRC_MIRREDUCE_SURGERY_H
#define SRC_MIRREDUCE_SURGERY_H

#include "mir/analysis/reserved.h"
#include "mir/build.h"

/* Set `fn` and zero the rest. */
typedef struct {
	Function *fn;
	Arena arena;
	RegList orphans;   /* virtual registers that have lost a definition */
	bool wants_inputs; /* orphans get a live-in's value, not an undefined one */
} Surgery;

/* Erases the instruction, and notes the virtual registers that it defined. */
void surgery_erase(Surgery *surgery, Instr *instr);

/* Defines, in the entry block, each orphan that is still read; then numbers the blocks anew. */
void surgery_finish(Surgery *surgery);

static inline Cursor cursor_at_end(Block *block)
{
	return (Cursor){ .block = block, .loc = block->loc };
}

static inline bool is_implicit_def(const Instr *instr)
{
	return instr->opcode == OP_IMPLICIT_DEF || instr->opcode == OP_G_IMPLICIT_DEF;
}

/* Whether an instruction other than a debug one reads the register. */
bool reg_is_read(const Function *fn, Reg reg);

#endif
