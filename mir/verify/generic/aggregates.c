/* Generic instructions that put values together and take them apart. */
#include <inttypes.h>

#include "mir/verify/generic/rules.h"

static ValueType element_type(ValueType type)
{
	type.elements = 0;
	type.scalable = false;
	return type;
}

/* Whether operands [first, end) all have the type of the first. */
static bool are_alike(Verifier *verifier, const Instr *instr, unsigned first, unsigned end)
{
	bool all = true;

	for (unsigned i = first + 1; i < end; i++)
		all &= expect_type(verifier, &instr->operands[i], type_at(verifier, instr, first));
	return all;
}

static void expect_total(Verifier *verifier, const Operand *whole, ValueType piece)
{
	const unsigned pieces = whole->parent->operand_count - 1;
	const ValueType type = value_type_of(verifier, whole);

	if (type_bits(type) != pieces * type_bits(piece) || type.scalable != piece.scalable)
		complain_of(verifier, whole, "the size of %u x %s", pieces,
			    type_text(verifier, piece));
}

void merges(Verifier *verifier, const Instr *instr)
{
	if (are_alike(verifier, instr, 1, instr->operand_count))
		expect_total(verifier, instr->operands, type_at(verifier, instr, 1));
}

void unmerges(Verifier *verifier, const Instr *instr)
{
	const Operand *whole = &instr->operands[instr->operand_count - 1];
	const ValueType piece = type_at(verifier, instr, 0), type = value_type_of(verifier, whole);

	if (!are_alike(verifier, instr, 0, instr->operand_count - 1))
		return;
	expect_total(verifier, whole, piece);
	if (piece.elements &&
	    (!type.elements ||
	     (type.kind != VALUE_POINTER && !type_equal(element_type(type), element_type(piece)))))
		complain_of(verifier, whole, "a vector of %s",
			    type_text(verifier, element_type(piece)));
}

void builds_vector(Verifier *verifier, const Instr *instr)
{
	const ValueType vector = type_at(verifier, instr, 0);

	for (unsigned i = 1; i < instr->operand_count; i++)
		expect_type(verifier, &instr->operands[i], element_type(vector));
	if (vector.elements != instr->operand_count - 1)
		complain_of(verifier, instr->operands, "%u elements, one for each source",
			    instr->operand_count - 1);
}

void builds_vector_narrowing(Verifier *verifier, const Instr *instr)
{
	const uint32_t bits = type_at(verifier, instr, 0).element_bits;

	are_alike(verifier, instr, 1, instr->operand_count);
	if (type_at(verifier, instr, 1).element_bits <= bits)
		complain_of(verifier, &instr->operands[1], "more than the %u bits of an element",
			    bits);
}

void concatenates(Verifier *verifier, const Instr *instr)
{
	const ValueType whole = type_at(verifier, instr, 0), piece = type_at(verifier, instr, 1);
	const unsigned pieces = instr->operand_count - 1;

	if (pieces < 2)
		complain(verifier, instr->loc,
			 "G_CONCAT_VECTORS has one source; expected two or more");
	else if (are_alike(verifier, instr, 1, instr->operand_count) &&
		 (whole.elements != pieces * piece.elements || whole.scalable != piece.scalable))
		complain_of(verifier, instr->operands, "the elements of %u x %s", pieces,
			    type_text(verifier, piece));
}

static void check_bit_field(Verifier *verifier, const Operand *field, const Operand *whole,
			    const Operand *offset)
{
	const int64_t spare = (int64_t)type_bits(value_type_of(verifier, whole)) -
			      (int64_t)type_bits(value_type_of(verifier, field));

	if (spare <= 0)
		complain_of(verifier, field, "fewer bits than %s",
			    type_text(verifier, value_type_of(verifier, whole)));
	else if (offset->imm > spare)
		complain_of(verifier, offset, "at most %" PRId64 ", for the field to fit", spare);
}

void extracts_bits(Verifier *verifier, const Instr *instr)
{
	check_bit_field(verifier, &instr->operands[0], &instr->operands[1], &instr->operands[2]);
}

void inserts_bits(Verifier *verifier, const Instr *instr)
{
	check_bit_field(verifier, &instr->operands[2], &instr->operands[0], &instr->operands[3]);
}

static void check_subvector(Verifier *verifier, const Operand *part, ValueType whole,
			    const Operand *index)
{
	const ValueType type = value_type_of(verifier, part);

	if (!type.elements || !type_equal(element_type(type), element_type(whole)) ||
	    type.scalable != whole.scalable || type.elements > whole.elements)
		complain_of(verifier, part, "a part of %s", type_text(verifier, whole));
	else if (index->imm < 0 || index->imm % type.elements ||
		 index->imm > whole.elements - type.elements)
		complain_of(verifier, index, "a multiple of %u from 0 to %u", type.elements,
			    whole.elements - type.elements);
}

void extracts_subvector(Verifier *verifier, const Instr *instr)
{
	check_subvector(verifier, instr->operands, type_at(verifier, instr, 1),
			&instr->operands[2]);
}

void inserts_subvector(Verifier *verifier, const Instr *instr)
{
	check_subvector(verifier, &instr->operands[2], type_at(verifier, instr, 0),
			&instr->operands[3]);
}

void indexes_element(Verifier *verifier, const Instr *instr)
{
	const Operand *index = &instr->operands[opcode_operand_count(instr->opcode) - 1];

	if (type_bits(value_type_of(verifier, index)) != 32)
		complain_of(verifier, index, "a 32-bit index");
}

static void check_shuffle_mask(Verifier *verifier, const Operand *mask, unsigned results,
			       int sources)
{
	const Symbol *picks = mask->symbol;

	for (uint32_t i = 0; i < picks->element_count; i++)
		if (picks->elements[i] >= sources)
			complain(verifier, mask->loc,
				 "the mask picks element %d, but the sources have %d",
				 picks->elements[i], sources);
	if (picks->element_count != results)
		complain(verifier, mask->loc, "the mask has %u entries; expected the result's %u",
			 picks->element_count, results);
}

void shuffles(Verifier *verifier, const Instr *instr)
{
	const ValueType result = type_at(verifier, instr, 0), source = type_at(verifier, instr, 1);

	if (!type_equal(element_type(result), element_type(source)))
		complain_of(verifier, instr->operands, "a vector of %s",
			    type_text(verifier, element_type(source)));
	check_shuffle_mask(verifier, &instr->operands[3], result.elements, 2 * source.elements);
}

void splats(Verifier *verifier, const Instr *instr)
{
	const uint32_t bits = type_at(verifier, instr, 0).element_bits;

	if (type_at(verifier, instr, 1).element_bits < bits)
		complain_of(verifier, &instr->operands[1], "at least the %u bits of an element",
			    bits);
}
