/* What each opcode is, and which operands it takes. */
#ifndef MIR_TARGET_OPCODE_H
#define MIR_TARGET_OPCODE_H

#include "mir/target/tables.h"

typedef uint16_t Opcode;     /* OP_* */
typedef uint16_t Trait;	     /* TRAIT_*: a flag from facts/opcodes.txt, or a set from families/ */
typedef uint16_t Relation;   /* RELATION_*: a map from facts/relations.txt or families/ */
typedef uint8_t OperandName; /* NAME_* */
typedef uint8_t OperandType; /* TYPE_* */

enum { NO_OPCODE = 0, NO_OPERAND = -1 };

static inline Str opcode_name(Opcode opcode)
{
	return name_str(opcode_names[opcode]);
}

static inline bool opcode_find(Str name, Opcode *found)
{
	return NAME_FIND(opcode, name, found);
}

static inline Str opcode_nearest(Str name)
{
	return name_nearest(opcode_names, OPCODE_COUNT, name);
}

static inline const OpcodeProperties *opcode_facts(Opcode opcode)
{
	return &opcode_properties[opcode_info[opcode].properties];
}

static inline bool opcode_is(Opcode opcode, Trait trait)
{
	return bitset_has(opcode_facts(opcode)->traits, trait);
}

static inline const Signature *opcode_signature(Opcode opcode)
{
	return &opcode_signatures[opcode_info[opcode].signature];
}

/* Of the declared operands: a variadic instruction may have more. */
static inline unsigned opcode_operand_count(Opcode opcode)
{
	return opcode_signature(opcode)->operand_count;
}

/* The declared operands and the implicit registers together. */
static inline unsigned opcode_full_operand_count(Opcode opcode)
{
	const Signature *signature = opcode_signature(opcode);

	return signature->operand_count + signature->implicit_def_count +
	       signature->implicit_use_count;
}

static inline unsigned opcode_def_count(Opcode opcode)
{
	return opcode_signature(opcode)->def_count;
}

/* nullptr past the declared operands. */
static inline const OperandInfo *opcode_operand(Opcode opcode, unsigned index)
{
	const Signature *signature = opcode_signature(opcode);

	return index < signature->operand_count ? &operand_info[signature->operands + index]
						: nullptr;
}

static inline OperandType opcode_operand_type(Opcode opcode, unsigned index)
{
	const OperandInfo *info = opcode_operand(opcode, index);

	return info ? info->type : TYPE_unknown;
}

/* Operands of a generic opcode that have the same variable must agree in type. */
enum { NO_TYPE_VARIABLE = -1, TYPE_VARIABLE_COUNT = TYPE_generic5 - TYPE_generic0 + 1 };

static inline int type_variable(OperandType type)
{
	return type >= TYPE_generic0 && type <= TYPE_generic5 ? (int)type - TYPE_generic0
							      : NO_TYPE_VARIABLE;
}

/* NO_OPERAND if the opcode has no operand of that name. */
static inline int opcode_operand_index(Opcode opcode, OperandName name)
{
	return opcode_signature(opcode)->position[name] - 1;
}

static inline bool opcode_has_operand(Opcode opcode, OperandName name)
{
	return opcode_operand_index(opcode, name) != NO_OPERAND;
}

/* Empty for an operand that has none. */
static inline Str operand_name_str(OperandName name)
{
	return name_str(operand_names[name]);
}

typedef struct {
	const uint16_t *items;
	unsigned count;
} ImplicitRegisters;

static inline ImplicitRegisters opcode_implicit_defs(Opcode opcode)
{
	const Signature *signature = opcode_signature(opcode);

	return (ImplicitRegisters){ implicit_registers + signature->implicit,
				    signature->implicit_def_count };
}

static inline ImplicitRegisters opcode_implicit_uses(Opcode opcode)
{
	const ImplicitRegisters defs = opcode_implicit_defs(opcode);

	return (ImplicitRegisters){ defs.items + defs.count,
				    opcode_signature(opcode)->implicit_use_count };
}

/* The opcode's partner in a relation, or NO_OPCODE. */
Opcode opcode_related(Opcode opcode, Relation relation);

/* Whether the opcode belongs to amdgcn, as opposed to COPY, PHI, G_ADD and their like. */
static inline bool opcode_is_target_specific(Opcode opcode)
{
	return opcode > OP_G_UBFX;
}

#endif
