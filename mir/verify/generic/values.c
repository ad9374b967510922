/* Generic constants, conversions and arithmetic. */
#include "mir/verify/generic/rules.h"

static void expect_elements_of(Verifier *verifier, const Operand *operand, ValueType model)
{
	const ValueType type = value_type_of(verifier, operand);

	if (type.elements == model.elements && type.scalable == model.scalable)
		return;
	if (model.elements)
		complain_of(verifier, operand, "as many elements as %s",
			    type_text(verifier, model));
	else
		complain_of(verifier, operand, "no vector, to go with %s",
			    type_text(verifier, model));
}

/* Compares the last declared operand with the result. */
void keeps_element_count(Verifier *verifier, const Instr *instr)
{
	expect_elements_of(verifier, &instr->operands[opcode_operand_count(instr->opcode) - 1],
			   type_at(verifier, instr, 0));
}

void widens(Verifier *verifier, const Instr *instr)
{
	const uint32_t from = type_at(verifier, instr, 1).element_bits;

	keeps_element_count(verifier, instr);
	if (type_at(verifier, instr, 0).element_bits <= from)
		complain_of(verifier, instr->operands, "more than the source's %u bits", from);
}

void narrows(Verifier *verifier, const Instr *instr)
{
	const uint32_t from = type_at(verifier, instr, 1).element_bits;

	keeps_element_count(verifier, instr);
	if (type_at(verifier, instr, 0).element_bits >= from)
		complain_of(verifier, instr->operands, "fewer than the source's %u bits", from);
}

static bool is_pointer(ValueType type)
{
	return type.kind == VALUE_POINTER && !type.elements;
}

void changes_type_alone(Verifier *verifier, const Instr *instr)
{
	const ValueType to = type_at(verifier, instr, 0), from = type_at(verifier, instr, 1);

	if (is_pointer(to) != is_pointer(from))
		complain_of(verifier, instr->operands,
			    "a pointer only from a pointer, and the reverse");
	else if (type_bits(to) != type_bits(from) || to.scalable != from.scalable)
		complain_of(verifier, instr->operands, "the size of %s", type_text(verifier, from));
	else if (type_equal(to, from))
		complain_of(verifier, instr->operands, "a type other than the source's");
}

void changes_address_space(Verifier *verifier, const Instr *instr)
{
	keeps_element_count(verifier, instr);
	if (type_at(verifier, instr, 0).address_space == type_at(verifier, instr, 1).address_space)
		complain_of(verifier, instr->operands, "an address space other than the source's");
}

void offsets_pointer(Verifier *verifier, const Instr *instr)
{
	const ValueType pointer = type_at(verifier, instr, 1);
	uint32_t bits = pointer.element_bits;

	/* These hold a descriptor, of which only a field takes part in arithmetic. */
	if (pointer.address_space == SPACE_BUFFER_RESOURCE)
		bits = 48;
	if (pointer.address_space == SPACE_BUFFER_FAT_POINTER ||
	    pointer.address_space == SPACE_BUFFER_STRIDED_POINTER)
		bits = 32;
	if (type_at(verifier, instr, 2).element_bits != bits)
		complain_of(verifier, &instr->operands[2],
			    "the %u bits of an offset in address space %u", bits,
			    pointer.address_space);
}

/* One condition may choose between whole vectors. */
void selects(Verifier *verifier, const Instr *instr)
{
	if (type_at(verifier, instr, 1).elements)
		expect_elements_of(verifier, &instr->operands[1], type_at(verifier, instr, 0));
}

void orders(Verifier *verifier, const Instr *instr)
{
	keeps_element_count(verifier, instr);
	if (type_at(verifier, instr, 0).element_bits < 2)
		complain_of(verifier, instr->operands, "2 bits or more, to hold -1, 0 and 1");
}

void counts_bits_within(Verifier *verifier, const Instr *instr)
{
	expect_range(verifier, &instr->operands[2], 1,
		     (int64_t)type_at(verifier, instr, 1).element_bits - 1);
}

static RegisterBank bank_of(const VirtualReg *info)
{
	if (!info->reg_class)
		return info->bank;
	if (class_is_sgpr(info->reg_class))
		return type_bits(info->type) == 1 ? REGISTER_BANK_VCC : REGISTER_BANK_SGPR;
	return class_is_agpr(info->reg_class) ? REGISTER_BANK_AGPR : REGISTER_BANK_VGPR;
}

/* An assertion is a hint that gets dropped, so its result must be able to stand for its source. */
void asserts_extension(Verifier *verifier, const Instr *instr)
{
	const VirtualReg *to = reg_info(verifier->fn, instr->operands[0].reg);
	const VirtualReg *from = reg_info(verifier->fn, instr->operands[1].reg);

	counts_bits_within(verifier, instr);
	if (to->reg_class ? to->reg_class != from->reg_class
			  : to->bank && to->bank != bank_of(from))
		complain_of(verifier, instr->operands, "no bank or class but the source's");
}

void asserts_alignment(Verifier *verifier, const Instr *instr)
{
	if (instr->operands[2].imm < 1)
		complain_of(verifier, &instr->operands[2], "an alignment of 1 or more");
}

void swaps_bytes(Verifier *verifier, const Instr *instr)
{
	if (type_at(verifier, instr, 0).element_bits % 16)
		complain_of(verifier, instr->operands, "a multiple of 16 bits");
}

void holds_constant(Verifier *verifier, const Instr *instr)
{
	const uint32_t bits = instr->operands[1].symbol->bits;

	if (type_at(verifier, instr, 0).element_bits != bits)
		complain_of(verifier, instr->operands, "the %u bits of the constant", bits);
}

void scales(Verifier *verifier, const Instr *instr)
{
	if (str_ends_with(instr->operands[1].symbol->text, STR(" 0")) ||
	    str_ends_with(instr->operands[1].symbol->text, STR(" false")))
		complain_of(verifier, &instr->operands[1], "a factor other than zero");
}

void steps(Verifier *verifier, const Instr *instr)
{
	const Operand *step = &instr->operands[1];

	scales(verifier, instr);
	holds_constant(verifier, instr);
	if (step->symbol->bits == 1 || str_find(step->symbol->text, STR("-")))
		complain_of(verifier, step, "a positive step");
	if (type_at(verifier, instr, 0).kind == VALUE_POINTER)
		complain_of(verifier, instr->operands, "elements that are not pointers");
}

void tests_class(Verifier *verifier, const Instr *instr)
{
	enum { ALL_CLASSES = 0x3ff };

	expect_elements_of(verifier, &instr->operands[1], type_at(verifier, instr, 0));
	expect_range(verifier, &instr->operands[2], 0, ALL_CLASSES);
}

void shifts(Verifier *verifier, const Instr *instr)
{
	const bool shifts_vector = type_at(verifier, instr, 1).elements;

	if ((type_at(verifier, instr, 2).elements != 0) != shifts_vector)
		complain_of(verifier, &instr->operands[2], "%s vector, like the shifted value",
			    shifts_vector ? "a" : "no");
}

void joins_equal_types(Verifier *verifier, const Instr *instr)
{
	for (unsigned i = 1; i < instr->operand_count; i += 2)
		expect_type(verifier, &instr->operands[i], type_at(verifier, instr, 0));
}

void traps(Verifier *verifier, const Instr *instr)
{
	expect_range(verifier, instr->operands, INT8_MIN, INT8_MAX);
}
