/*
 * The opcodes that all targets share and that selection leaves: PHI, COPY, INSERT_SUBREG and so on.
 * They declare little of their operands, so the table at the end gives the rest of their shape.
 */
#include "mir/verify/verifier.h"

/* ---- Shapes ---- */

static void expect_read(Verifier *verifier, const Operand *operand)
{
	if (!is_use(operand) || is_implicit(operand))
		refuse_operand(verifier, operand, "a register that it reads explicitly");
}

static void expect_subreg_index(Verifier *verifier, const Operand *operand, Subreg lowest)
{
	if (!is_imm(operand) || operand->imm < lowest || operand->imm >= SUB_COUNT)
		refuse_operand(verifier, operand, "a subregister index such as %%subreg.sub0");
}

static void check_copy_shape(Verifier *verifier, const Instr *copy)
{
	expect_read(verifier, &copy->operands[1]);
}

static void check_lane_copy_shape(Verifier *verifier, const Instr *copy)
{
	if (copy->operands[2].kind != OPERAND_LANE_MASK)
		refuse_operand(verifier, &copy->operands[2], "a lane mask");
	check_copy_shape(verifier, copy);
}

/* The declared operands end with a register and a subregister index. */
static void check_part_shape(Verifier *verifier, const Instr *instr)
{
	const Operand *index = &instr->operands[opcode_operand_count(instr->opcode) - 1];

	expect_read(verifier, index - 1);
	expect_subreg_index(verifier, index, NO_SUBREG);
}

/* After the result come pairs: a register, and a block or a subregister index. */
static void check_pairs(Verifier *verifier, const Instr *instr)
{
	const bool is_phi = instr_is_phi(instr);

	for (unsigned i = 1; i < instr->operand_count; i += 2) {
		const Operand *value = &instr->operands[i], *place = value + 1;

		expect_read(verifier, value);
		if (i + 1 == instr->operand_count)
			refuse_operand(verifier, value, "a %s after it",
				       is_phi ? "block" : "subregister index");
		else if (!is_phi)
			expect_subreg_index(verifier, place, 1);
		else if (place->kind != OPERAND_BLOCK)
			refuse_operand(verifier, place, "the block that the value comes from");
	}
	if (is_phi ? !is_virtual(instr->operands) : is_physical(instr->operands))
		refuse_operand(verifier, instr->operands, "a virtual register");
}

static void check_phi_shape(Verifier *verifier, const Instr *phi)
{
	const uint32_t earlier_refusals = verifier->refusals;

	check_pairs(verifier, phi);
	for_each_operand (operand, phi)
		if (is_tied(operand) ||
		    operand->flags & (FLAG_INTERNAL | FLAG_EARLY_CLOBBER | FLAG_DEBUG))
			refuse_operand(verifier, operand,
				       "no tie and no internal, early-clobber or debug-use flag");
	if (verifier->refusals == earlier_refusals)
		check_phi_inputs(verifier, phi);
}

/* ---- What the operands must be, once the shape is whole ---- */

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

static void check_sequence(Verifier *verifier, const Instr *sequence)
{
	if (sequence->operands[0].subreg)
		refuse_operand(verifier, sequence->operands, "a whole register");
}

/* Tests often write a shorter one, which needs no location. */
static void check_debug_value(Verifier *verifier, const Instr *instr)
{
	if (instr->operand_count == 4 && !instr->debug_location)
		complain(verifier, instr->loc, "%s has four operands but no debug-location",
			 opcode_text(verifier, instr));
}

static const struct {
	InstrCheck *shape, *contents;
} checks[OP_G_PHI + 1] = {
	[OP_PHI] = { check_phi_shape, nullptr },
	[OP_G_PHI] = { check_phi_shape, nullptr },
	[OP_COPY] = { check_copy_shape, check_copy },
	[OP_COPY_LANEMASK] = { check_lane_copy_shape, check_lane_copy },
	[OP_REG_SEQUENCE] = { check_pairs, check_sequence },
	[OP_EXTRACT_SUBREG] = { check_part_shape, nullptr },
	[OP_INSERT_SUBREG] = { check_part_shape, check_insertion },
	[OP_SUBREG_TO_REG] = { check_part_shape, nullptr },
	[OP_INLINEASM] = { check_asm_shape, nullptr },
	[OP_INLINEASM_BR] = { check_asm_shape, check_asm_targets },
	[OP_DBG_VALUE] = { nullptr, check_debug_value },
	[OP_DBG_VALUE_LIST] = { nullptr, check_debug_value },
};

void check_shared_shape(Verifier *verifier, const Instr *instr)
{
	if (instr->opcode < COUNT_OF(checks) && checks[instr->opcode].shape)
		checks[instr->opcode].shape(verifier, instr);
}

void check_shared_instr(Verifier *verifier, const Instr *instr)
{
	if (instr->opcode < COUNT_OF(checks) && checks[instr->opcode].contents)
		checks[instr->opcode].contents(verifier, instr);
}
