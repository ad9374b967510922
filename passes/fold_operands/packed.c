/*
 * Constants in packed 16-bit operands.  op_sel chooses the half of the operand that each half of
 * the operation reads, so a pair of halves may be inline in another arrangement than its own.
 */
#include "passes/fold_operands/fold.h"

enum { BOTH_SELECTS = MODIFIER_OP_SEL | MODIFIER_OP_SEL_HI };

typedef struct {
	uint16_t low, high;
} Halves;

typedef struct {
	int64_t constant;
	int64_t selects;
} Arrangement;

static bool is_packed_half_type(OperandType type)
{
	return type == TYPE_literal_v2f16 || type == TYPE_literal_v2bf16 ||
	       type == TYPE_literal_v2i16 || type == TYPE_literal_v2f16_never_inline ||
	       type == TYPE_inline_v2f16 || type == TYPE_inline_v2bf16 || type == TYPE_inline_v2i16;
}

/* gfx940 and gfx11 onwards ignore op_sel on dot products, and nothing has it on matrices. */
static bool honours_op_sel(const Instr *instr)
{
	const Subtarget *target = instr_target(instr);

	if (instr_is(instr, TRAIT_dot) &&
	    (target->generation >= GFX11 || subtarget_has(target, FEATURE_gfx940_insts)))
		return false;
	return instr_is(instr, TRAIT_packed) && !instr_is(instr, TRAIT_mai) &&
	       !instr_is(instr, TRAIT_wmma) && !instr_is(instr, TRAIT_swmmac);
}

bool can_select_halves(Place place, int64_t constant)
{
	const Instr *instr = place.instr;

	if (!honours_op_sel(instr) || !is_packed_half_type(operand_type(operand_at(place))))
		return false;
	/* Plain VOP3 has no way to choose, so it needs equal halves. */
	return !instr_is(instr, TRAIT_vop3) || instr_is(instr, TRAIT_vop3p) ||
	       (uint16_t)constant == (uint16_t)(constant >> 16);
}

static int64_t joined(uint16_t low, uint16_t high)
{
	return (int64_t)high << 16 | low;
}

/* The constants from which some op_sel gives `wanted`, the most natural first. */
static unsigned list_arrangements(Halves wanted, OperandType type, Arrangement *list)
{
	unsigned count = 0;

	list[count++] = (Arrangement){ joined(wanted.low, wanted.high), MODIFIER_OP_SEL_HI };
	if (wanted.low != wanted.high) {
		list[count++] = (Arrangement){ joined(wanted.high, wanted.low), MODIFIER_OP_SEL };
		return count;
	}
	list[count++] = (Arrangement){ wanted.low, 0 };
	list[count++] = (Arrangement){ (int16_t)wanted.low, 0 };
	/* An integer operand reads an inline float as its 32-bit pattern. */
	if (type == TYPE_literal_v2i16)
		list[count++] = (Arrangement){ joined(0, wanted.low), BOTH_SELECTS };
	return count;
}

static bool place_halves(const Operand *use, const Operand *modifiers, Halves wanted)
{
	Arrangement list[4];
	const unsigned count = list_arrangements(wanted, operand_type(use), list);

	for (unsigned i = 0; i < count; i++) {
		if (!constant_is_inline(instr_target(use->parent), list[i].constant,
					operand_type(use)))
			continue;
		operand_set_imm(modifiers, (modifiers->imm & ~BOTH_SELECTS) | list[i].selects);
		operand_set_imm(use, list[i].constant);
		return true;
	}
	return false;
}

/* x + k is x - (-k), unless the result saturates. */
static bool place_negated(const Operand *use, const Operand *modifiers, Halves wanted)
{
	Instr *instr = use->parent;
	const Opcode opposite = opcode_related(instr->opcode, RELATION_with_negated_source);

	if (!opposite || use != instr_named(instr, NAME_src1) ||
	    instr_named_imm(instr, NAME_clamp) ||
	    !place_halves(use, modifiers,
			  (Halves){ (uint16_t)-wanted.low, (uint16_t)-wanted.high }))
		return false;
	instr_set_opcode(instr, opposite);
	return true;
}

bool place_inline_halves(Place place, int64_t constant)
{
	const Operand *use = operand_at(place);
	const Operand *modifiers = source_modifiers(place.instr, place.index);

	if (constant_is_inline(instr_target(place.instr), constant, operand_type(use))) {
		operand_set_imm(use, constant);
		return true;
	}
	if (!modifiers)
		return false;

	const Halves wanted = {
		.low = (uint16_t)(constant >> (modifiers->imm & MODIFIER_OP_SEL ? 16 : 0)),
		.high = (uint16_t)(constant >> (modifiers->imm & MODIFIER_OP_SEL_HI ? 16 : 0)),
	};

	return place_halves(use, modifiers, wanted) || place_negated(use, modifiers, wanted);
}
