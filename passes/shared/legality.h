/* Whether an operand may stand at a given place in an instruction, and if not, why. */
#ifndef PASSES_SHARED_LEGALITY_H
#define PASSES_SHARED_LEGALITY_H

#include "mir/encoding.h"
#include "passes/pass.h"

typedef enum {
	NO_OBJECTION,
	OBJECTION_CONSTANT_BUS,
	OBJECTION_NO_LITERAL,
	OBJECTION_SECOND_LITERAL,
	OBJECTION_BESIDE_FRAME_INDEX,
	OBJECTION_WIDE_LITERAL,
	OBJECTION_LITERAL_EXTENSION,
	OBJECTION_NO_INLINE,
	OBJECTION_HIGH_HALF,
	OBJECTION_CLASS,
	OBJECTION_NO_AGPR,
	OBJECTION_MIXED_BANKS,
	OBJECTION_NO_SGPR,
	OBJECTION_SCALAR_PAIR,
	OBJECTION_APERTURE_HAZARD,
} Objection;

/* `operand` would replace the declared operand `index`, beside the others as they are. */
Objection operand_objection(const Instr *instr, unsigned index, const Operand *operand);

static inline bool operand_is_legal(const Instr *instr, unsigned index, const Operand *operand)
{
	return !operand_objection(instr, index, operand);
}

/* As operand_objection for a register, leaving the constant bus aside. */
Objection register_objection(const Instr *instr, unsigned index, const Operand *operand);

/* Whether the register, or its part, lies in `wanted` or can be narrowed to do so. */
bool register_fits_class(const Function *fn, const Operand *operand, RegClass wanted);

/* For use within DECLINE: operand_objection's answer as a sentence. */
const char *describe_objection(Pass *pass, const Instr *instr, unsigned index,
			       const Operand *operand);

#endif
