/* The objections of legality.c, put into the hardware's terms for -explain. */
#include "passes/shared/legality.h"

typedef struct {
	Pass *pass;
	const Instr *instr;
	unsigned index;
	const Operand *operand;
	const char *value, *place, *processor;
} Case;

#define SAY(subject, ...) arena_format((subject)->pass->scratch, __VA_ARGS__).data

static const char *only_registers(const Case *subject)
{
	const RegClass wanted = subtarget_operand_class(subject->pass->target,
							subject->instr->opcode, subject->index);

	if (!wanted)
		return SAY(subject, "%s takes no register", subject->place);
	return SAY(subject, "%s takes only a %.*s register, which %s is not", subject->place,
		   STR_ARG(class_name(wanted)), subject->value);
}

static const char *no_literal(const Case *subject)
{
	const OperandType type = opcode_operand_type(subject->instr->opcode, subject->index);

	if (!type_is_source(type))
		return only_registers(subject);
	if (instr_is(subject->instr, TRAIT_vop3) &&
	    !subtarget_has(subject->pass->target, FEATURE_vop3_literal))
		return SAY(subject, "%s is not an inline constant, and VOP3 takes no literal on %s",
			   subject->value, subject->processor);
	return SAY(subject, "%s is not an inline constant, and %s takes no literal", subject->value,
		   subject->place);
}

static const char *no_inline(const Case *subject)
{
	if (!type_is_source(opcode_operand_type(subject->instr->opcode, subject->index)))
		return only_registers(subject);
	return SAY(subject, "%s would misread the inline constant %s on %s", subject->place,
		   subject->value, subject->processor);
}

static const char *bus_full(const Case *subject)
{
	const unsigned limit =
		subtarget_constant_bus_limit(subject->pass->target, subject->instr->opcode);

	return SAY(subject,
		   "%s needs the constant bus, whose %s on %s the other operands have taken",
		   subject->value, limit == 1 ? "one read" : "two reads", subject->processor);
}

static const char *put_into_words(const Case *subject, Objection objection)
{
	const char *value = subject->value, *place = subject->place;

	switch (objection) {
	case NO_OBJECTION:
		break;
	case OBJECTION_CONSTANT_BUS:
		return bus_full(subject);
	case OBJECTION_NO_LITERAL:
		return no_literal(subject);
	case OBJECTION_NO_INLINE:
		return no_inline(subject);
	case OBJECTION_HIGH_HALF:
		return SAY(subject, "%s reads beyond the 16 bits that it would keep of %s", place,
			   value);
	case OBJECTION_CLASS:
		return only_registers(subject);
	case OBJECTION_SECOND_LITERAL:
		return SAY(subject, "%s would be the instruction's second literal", value);
	case OBJECTION_BESIDE_FRAME_INDEX:
		return SAY(subject, "%s needs the literal that a frame index may become", value);
	case OBJECTION_WIDE_LITERAL:
		return SAY(subject, "%s does not fit the 32 bits of a literal", value);
	case OBJECTION_LITERAL_EXTENSION:
		return SAY(subject,
			   "%s has bit 31 set, and %s may extend a literal with either zeros or "
			   "its sign",
			   value, place);
	case OBJECTION_NO_AGPR:
		return SAY(subject, "%s takes no AGPR on %s", place, subject->processor);
	case OBJECTION_MIXED_BANKS:
		return "the result and the data must be all VGPRs or all AGPRs";
	case OBJECTION_NO_SGPR:
		return SAY(subject, "%s takes no SGPR on %s", place, subject->processor);
	case OBJECTION_SCALAR_PAIR:
		return SAY(subject,
			   "%s reads the high word, and %s reads only the low word of an SGPR pair",
			   place, subject->processor);
	case OBJECTION_APERTURE_HAZARD:
		return SAY(subject, "a 64-bit scalar instruction cannot read %s on %s", value,
			   subject->processor);
	}
	return SAY(subject, "%s can take %s", place, value);
}

const char *describe_objection(Pass *pass, const Instr *instr, unsigned index,
			       const Operand *operand)
{
	const Case subject = {
		.pass = pass,
		.instr = instr,
		.index = index,
		.operand = operand,
		.value = describe_value(pass, operand, opcode_operand_type(instr->opcode, index)),
		.place = describe_place(pass, instr, index),
		.processor = arena_copy(pass->scratch, subtarget_name(pass->target)).data,
	};

	return put_into_words(&subject, operand_objection(instr, index, operand));
}
