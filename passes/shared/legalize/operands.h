/* What the files of this folder share. */
#ifndef PASSES_SHARED_LEGALIZE_OPERANDS_H
#define PASSES_SHARED_LEGALIZE_OPERANDS_H

#include "passes/shared/legalize.h"
#include "passes/shared/transfer.h"

/* The class that the opcode declares for an operand that is in an instruction, or NO_CLASS. */
static inline RegClass declared_class(const Operand *operand)
{
	const Instr *instr = operand->parent;

	return subtarget_operand_class(instr_target(instr), instr->opcode, operand_index(operand));
}

/* Whether `operand`, which may be nullptr, is a vector where only a scalar can stand. */
static inline bool needs_scalar(const Operand *operand)
{
	return operand && is_use(operand) && is_vector(instr_function(operand->parent), operand) &&
	       class_is_sgpr(declared_class(operand));
}

/* PHI, REG_SEQUENCE and INSERT_SUBREG; any other instruction is left alone. */
void legalize_join(Pass *pass, Instr *instr);

/* These leave an operand that they cannot mend to be read from its first lane. */
void legalize_flat_address(Pass *pass, Instr *instr);
void legalize_descriptors(Pass *pass, Instr *instr);
void legalize_callee(Pass *pass, Instr *call);

/* Spares a buffer access its loop, if the base of its descriptor can be an address instead. */
void legalize_buffer_base(Pass *pass, Instr *instr);

/* Reads from its first lane each vector that stands where only a scalar can. */
void legalize_scalar_operands(Pass *pass, Instr *instr);

/* VOP2, VOPC and VOP3; any other instruction is left alone. */
void legalize_sources(Pass *pass, Instr *instr);

#endif
