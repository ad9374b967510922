/* Creates instructions, complete with the implicit registers that their opcode declares. */
#ifndef MIR_BUILD_H
#define MIR_BUILD_H

#include "mir/edit.h"

/* BUILD(cursor, OP_S_MOV_B32, def_operand(reg), imm_operand(1)) */
#define BUILD(cursor, opcode, ...)                                                                 \
	build(cursor, opcode, (const Operand[]){ __VA_ARGS__ },                                    \
	      COUNT_OF(((const Operand[]){ __VA_ARGS__ })))

/* More operands may follow through instr_append. */
Instr *build(Cursor cursor, Opcode opcode, const Operand *operands, size_t count);

static inline Instr *build_copy(Cursor cursor, Reg to, Operand from)
{
	return BUILD(cursor, OP_COPY, def_operand(to), from);
}

/* A second instruction just like `original`, outside any bundle that holds it. */
Instr *build_clone(Cursor cursor, const Instr *original);

static inline void instr_share_memory(Instr *instr, const Instr *original)
{
	instr->memory = original->memory;
	instr->memory_count = original->memory_count;
}

static inline void instr_copy_flags(Instr *instr, const Instr *original)
{
	instr->flags =
		(instr->flags & INSTR_BUNDLED) | (original->flags & ~(uint32_t)INSTR_BUNDLED);
}

#endif
