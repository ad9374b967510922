/*
 * Make a copy read from further up the chain of copies that leads to it, at the first register that
 * could share a physical register with its result.  That skips detours through another register
 * file, and the packing and unpacking of tuples.
 */
#include "mir/target/lanes.h"
#include "passes/peephole/peephole.h"
#include "passes/shared/moves.h"

typedef struct {
	Reg reg; /* NO_REG where the chain ends */
	Subreg part;
} Place;

static const Place nowhere = { .reg = NO_REG };

static Place place_of(const Operand *operand)
{
	return is_undef(operand) ? nowhere : (Place){ operand->reg, operand->subreg };
}

/* Part `part` of what the operand reads. */
static Place place_within(const Function *fn, const Operand *operand, Subreg part)
{
	if (!part)
		return place_of(operand);

	const Subreg composed = subreg_compose(operand->subreg, part);

	if (is_undef(operand) || !composed ||
	    !class_with_part(reg_class(fn, operand->reg), composed))
		return nowhere;
	return (Place){ operand->reg, composed };
}

static Place source_in_sequence(const Function *fn, const Instr *sequence, Subreg part)
{
	for_each_input (input, sequence) {
		const Subreg filled = (Subreg)input[1].imm;

		if (filled == part)
			return place_of(input);
		if (!(subreg_lanes(part) & ~subreg_lanes(filled)))
			return place_within(fn, input,
					    subreg_at(subreg_offset(part) - subreg_offset(filled),
						      subreg_bits(part)));
	}
	return nowhere;
}

static Place source_in_insertion(const Function *fn, const Instr *insertion, Subreg part)
{
	const Operand *base = &insertion->operands[1], *inserted = &insertion->operands[2];
	const Subreg filled = (Subreg)insertion->operands[3].imm;

	if (filled == part || is_undef(inserted))
		return place_of(inserted);
	if (subreg_lanes(part) & subreg_lanes(filled) || base->subreg ||
	    reg_class(fn, base->reg) != reg_class(fn, insertion->operands[0].reg))
		return nowhere;
	return (Place){ base->reg, part };
}

static Place extracted_place(const Instr *extraction)
{
	const Operand *whole = &extraction->operands[1];

	return whole->subreg ? nowhere : (Place){ whole->reg, (Subreg)extraction->operands[2].imm };
}

/* Where the same bits were one instruction earlier. */
static Place step_back(const Function *fn, Place place)
{
	const Instr *definition = reg_definition(fn, place.reg);

	if (!definition || definition->operands[0].reg != place.reg)
		return nowhere;
	if (instr_is_copy(definition) ||
	    (instr_is_phi(definition) && definition->operand_count == 3 && !place.part))
		return place_within(fn, &definition->operands[1], place.part);
	if (definition->opcode == OP_REG_SEQUENCE && place.part)
		return source_in_sequence(fn, definition, place.part);
	if (definition->opcode == OP_INSERT_SUBREG)
		return source_in_insertion(fn, definition, place.part);
	if (definition->opcode == OP_EXTRACT_SUBREG && !place.part &&
	    !is_undef(&definition->operands[1]))
		return extracted_place(definition);
	return nowhere;
}

static bool can_coincide(const Function *fn, Place a, Place b)
{
	return class_parts_can_coincide(reg_class(fn, a.reg), a.part, reg_class(fn, b.reg), b.part);
}

static void read_from(const Operand *source, Place place)
{
	Instr *instr = source->parent;
	Function *fn = instr_function(instr);

	reg_constrain(fn, place.reg, class_with_part(reg_class(fn, place.reg), place.part));
	operand_set_reg(source, place.reg);
	if (!reg_definition(fn, place.reg))
		operand_set_flags(source, FLAG_UNDEF, true);
	reg_clear_kills(fn, place.reg);
	if (instr->opcode != OP_EXTRACT_SUBREG) {
		operand_set_subreg(source, place.part);
	} else if (place.part) {
		operand_set_imm(&instr->operands[2], place.part);
	} else {
		instr_remove_operand(instr, 2);
		instr_set_opcode(instr, OP_COPY);
	}
}

/* %t = REG_SEQUENCE %a, sub0, %b, sub1; %c = COPY %t.sub1   =>   %c = COPY %b */
RULE("peephole-opt", read_earlier_source,
     "make a copy read an earlier register that its result can be merged with");
static Verdict read_earlier_source(Pass *pass, const Operand *source, Place earlier, Place result)
{
	const Function *fn = pass->fn;

	for (unsigned steps = 0; steps < CHAIN_LIMIT; steps++) {
		if (!reg_is_virtual(earlier.reg))
			return DECLINE(pass, "%s is physical, and may have changed since",
				       describe_reg(pass, earlier.reg));
		if (earlier.reg != source->reg && can_coincide(fn, result, earlier)) {
			read_from(source, earlier);
			return APPLIED_AS(pass, "it now reads %s", describe_operand(pass, source));
		}

		const Place next = step_back(fn, earlier);

		if (!next.reg)
			return DECLINE(pass,
				       "the value starts in %s, which cannot share a register "
				       "with %s",
				       describe_reg(pass, earlier.reg),
				       describe_reg(pass, result.reg));
		earlier = next;
	}
	return DECLINE(pass, "no suitable register lies within %d copies", CHAIN_LIMIT);
}

/* `source` supplies part `filled` of the instruction's result. */
static bool shorten_chain(Pass *pass, const Operand *source, Subreg filled)
{
	const Instr *instr = source->parent;
	const Place result = { instr->operands[0].reg, filled };
	const Place earlier = step_back(pass->fn, instr->opcode == OP_EXTRACT_SUBREG
							  ? extracted_place(instr)
							  : (Place){ source->reg, source->subreg });

	return earlier.reg &&
	       TRY_WITH(pass, read_earlier_source, instr, pass, source, earlier, result);
}

bool shorten_copy_chains(Pass *pass, Instr *instr)
{
	const Operand *operands = instr->operands;
	bool changed = false;

	if (!instr->operand_count || !is_virtual(operands))
		return false;
	if (instr_is_copy(instr) || instr->opcode == OP_EXTRACT_SUBREG)
		return shorten_chain(pass, &operands[1], NO_SUBREG);
	if (instr->opcode == OP_INSERT_SUBREG)
		return shorten_chain(pass, &operands[2], (Subreg)operands[3].imm);
	if (instr->opcode == OP_REG_SEQUENCE)
		for_each_input (input, instr)
			changed |= shorten_chain(pass, input, (Subreg)input[1].imm);
	return changed;
}
