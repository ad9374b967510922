/* The families of rules in si-shrink-instructions.  Each tries those that concern `instr`. */
#ifndef PASSES_SHRINK_SHRINK_H
#define PASSES_SHRINK_SHRINK_H

#include "mir/encoding.h"
#include "passes/pass.h"

#define SHRINK_RULE(name, description) RULE("si-shrink-instructions", name, description)
#define SHRINK_HINT(name, description)                                                             \
	UNCONDITIONAL_RULE("si-shrink-instructions", name, description)

void shrink_constant_move(Pass *pass, Instr *move);
void shrink_scalar(Pass *pass, Instr *instr);
void shrink_vop3(Pass *pass, Instr *instr);
void shrink_literal(Pass *pass, Instr *instr);
void shrink_multiply_add(Pass *pass, Instr *instr);
void shrink_image(Pass *pass, Instr *instr);
void shrink_exchange(Pass *pass, Instr *move);

/* The first explicit operand that a 32-bit true16 encoding cannot name, or nullptr. */
const Operand *beyond_true16_reach(const Instr *instr);

static inline bool operand_is_literal(const Operand *operand)
{
	return is_imm(operand) && !operand_is_inline_in_place(operand);
}

static inline bool is_allocated(const Function *fn)
{
	return fn->properties & PROPERTY_NO_VIRTUAL_REGS;
}

#endif
