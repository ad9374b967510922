/* The opcodes that all targets share and that selection leaves: COPY, INSERT_SUBREG and so on. */
#include "mir/verify/verifier.h"

/* Of the whole register; 0 if nothing says. */
static uint64_t register_bits(const Verifier *verifier, const Operand *operand)
{
	const ValueType type = value_type_of(verifier, operand);

	return type.kind != VALUE_NONE ? type_bits(type)
				       : class_bits(reg_class(verifier->fn, operand->reg));
}

static void check_copied_type(Verifier *verifier, const Operand *to, const Operand *from)
{
	const ValueType to_type = value_type_of(verifier, to),
			from_type = value_type_of(verifier, from);

	if (to_type.kind == VALUE_NONE && from_type.kind == VALUE_NONE)
		return;
	if (to_type.kind != VALUE_NONE && from_type.kind != VALUE_NONE) {
		if (!type_equal(to_type, from_type))
			complain_of(verifier, from, "%s, the type of the result",
				    type_text(verifier, to_type));
		return;
	}

	const uint64_t to_bits = register_bits(verifier, to),
		       from_bits = register_bits(verifier, from);
	const bool scalable = to_type.scalable || from_type.scalable;

	/* A scalable vector may turn out to be as wide as any physical register. */
	if (to->subreg || from->subreg || (scalable && (is_physical(to) || is_physical(from))))
		return;
	if (to_bits && from_bits && (to_bits != from_bits || scalable))
		complain(verifier, from->loc, "COPY moves %lu bits into a register of %lu",
			 from_bits, to_bits);
}

static void check_copy(Verifier *verifier, const Instr *copy)
{
	const Operand *to = &copy->operands[0], *from = &copy->operands[1];

	/* In SSA form such a copy is work left for si-fix-sgpr-copies. */
	if (!has_property(verifier, PROPERTY_SSA) && reg_is_sgpr(verifier->fn, to->reg) &&
	    (reg_is_vgpr(verifier->fn, from->reg) || reg_is_agpr(verifier->fn, from->reg)))
		(is_physical(to) ? forgive_of : complain_of)(
			verifier, from, "a scalar register, as %s is one and SSA form is over",
			operand_text(verifier, to));
	check_copied_type(verifier, to, from);
}

static void check_lane_copy(Verifier *verifier, const Instr *copy)
{
	const Operand *from = &copy->operands[1], *mask = &copy->operands[2];
	const RegClass from_class = reg_class(verifier->fn, from->reg);
	const LaneMask whole = from_class ? class_lanes(from_class) : ALL_LANES;

	for (unsigned i = 0; i < 2; i++)
		if (copy->operands[i].subreg)
			complain_of(verifier, &copy->operands[i], "a whole register");
	if (!mask->imm || (LaneMask)mask->imm >= whole)
		complain_of(verifier, mask, "some but not all of the source's lanes, 0x%lx", whole);
}

static void check_insertion(Verifier *verifier, const Instr *insert)
{
	const Operand *value = &insert->operands[2];
	const Subreg index = (Subreg)insert->operands[3].imm;
	const uint64_t bits =
		value->subreg ? subreg_bits(value->subreg) : register_bits(verifier, value);

	if (index && bits > subreg_bits(index))
		complain_of(verifier, value, "at most the %u bits of %.*s", subreg_bits(index),
			    STR_ARG(subreg_name(index)));
}

static void check_asm_targets(Verifier *verifier, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (operand->kind == OPERAND_BLOCK &&
		    !block_has_successor(instr->block, operand->block))
			complain_of(verifier, operand, "a successor of %s",
				    block_text(verifier, instr->block));
}

void check_shared_instr(Verifier *verifier, const Instr *instr)
{
	enum { FULL_DEBUG_VALUE = 4 };

	switch (instr->opcode) {
	case OP_COPY:
		check_copy(verifier, instr);
		break;
	case OP_COPY_LANEMASK:
		check_lane_copy(verifier, instr);
		break;
	case OP_INSERT_SUBREG:
		check_insertion(verifier, instr);
		break;
	case OP_REG_SEQUENCE:
		if (instr->operands[0].subreg)
			refuse_operand(verifier, instr->operands, "a whole register");
		break;
	case OP_INLINEASM_BR:
		check_asm_targets(verifier, instr);
		break;
	case OP_DBG_VALUE:
	case OP_DBG_VALUE_LIST:
		/* Tests often write a shorter one, which needs no location. */
		if (instr->operand_count == FULL_DEBUG_VALUE && !instr->debug_location)
			complain(verifier, instr->loc, "%s has four operands but no debug-location",
				 opcode_text(verifier, instr));
		break;
	default:
		break;
	}
}
