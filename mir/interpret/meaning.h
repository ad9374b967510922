/*
 * What an opcode means, read from its name.  AMD's names are regular: a unit, a stem, types and an
 * encoding, as in V_MAD_U64_U32_e64.  So the interpreter shares no table with the passes it judges.
 */
#ifndef MIR_INTERPRET_MEANING_H
#define MIR_INTERPRET_MEANING_H

#include "mir/interpret/operations.h"
#include "mir/target/opcode.h"

typedef enum : uint8_t { EXEC_UNTOUCHED, EXEC_SAVED, EXEC_WRITTEN } ExecUse;
typedef enum : uint8_t { HALF_NONE, HALF_LOW, HALF_HIGH } Half;

typedef struct {
	const Operation *operation; /* nullptr for an unknown function of the operands */
	uint64_t identity;	    /* the same for all encodings and addressing modes */
	Opcode widest_form;	    /* the VOP3 encoding, whose operands all state their types */
	Format first_type, last_type;
	uint8_t condition; /* see Arguments */
	ExecUse exec_use;  /* S_AND_SAVEEXEC and its kin work on EXEC */
	Half half;	   /* the part of a register that a D16 access or a MIX touches */
	bool packed;	   /* two results in one register */
	bool mixed;	   /* op_sel_hi says whether a source has 16 or 32 bits */
	bool split_later;  /* into 32-bit pieces, so its constants keep all 64 bits */
} Meaning;

Meaning opcode_meaning(Opcode opcode);

#endif
