/* Opcodes that have gone, or that no longer take these operands. */
#include "mir/target/intrinsic.h"
#include "mir/text/syntax/asm_words.h"
#include "mir/text/upgrade/operand_edits.h"

Opcode upgrade_opcode(Parser *parser, Str name)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = loc_of(scanner, name.data);
	const Rename *row = find_rename(renamed_opcodes, name);
	const Remark *retired = find_remark(retired_opcodes, name);
	Opcode opcode;

	if (row && opcode_find(renamed(&parser->scratch, row, name), &opcode)) {
		revise_text(parser, name, opcode_name(opcode), row->reason);
		return opcode;
	}
	if (retired)
		fail_at(scanner, loc, "%.*s is outdated, and cannot be upgraded: %s", STR_ARG(name),
			retired->reason);
	fail_unknown(scanner, loc, "amdgcn opcode", name, opcode_nearest(name));
}

/* ---- With consent: opcodes that still exist, but no longer for these operands ---- */

/* NO_CLASS unless it is a register whose class is known by now. */
static RegClass held_class(const Parser *parser, const Operand *operand)
{
	return is_reg(operand) && operand->reg ? operand_class(parser->fn, operand) : NO_CLASS;
}

static bool suits(const Parser *parser, Opcode opcode)
{
	if (explicit_operands_read(parser) != opcode_operand_count(opcode))
		return false;
	for (unsigned i = 0; i < opcode_operand_count(opcode); i++) {
		const RegClass held = held_class(parser, &parser->operands.items[i]);
		const RegClass wanted = subtarget_operand_class(&parser->fn->target, opcode, i);

		if (class_has_vector_registers(held) && wanted &&
		    (class_bits(held) != class_bits(wanted) ||
		     !(class_banks(held) & class_banks(wanted))))
			return false;
	}
	return true;
}

static bool meets(const Parser *parser, RenameCondition condition)
{
	bool has_half = false, has_agpr = false;

	for_each (operand, &parser->operands) {
		has_half |= class_bits(held_class(parser, operand)) == 16;
		has_agpr |= class_is_agpr(held_class(parser, operand));
	}
	switch (condition) {
	case WHEN_WITHOUT_HALVES:
		return !has_half;
	case WHEN_WITH_AGPR:
		return has_agpr;
	case WHEN_RESULT_IS_128_BITS:
		return parser->result_count &&
		       class_bits(held_class(parser, parser->operands.items)) == 128;
	default:
		return false;
	}
}

static Opcode choose_sibling(Parser *parser, Opcode opcode)
{
	const Str name = parser->opcode_text;

	for (const Rename *row = renamed_opcodes; row->pattern; row++) {
		if (meets(parser, row->condition) && name_matches(row->pattern, name) &&
		    opcode_find(renamed(&parser->scratch, row, name), &opcode)) {
			revise_text(parser, name, opcode_name(opcode), row->reason);
			break;
		}
	}
	return opcode;
}

static Opcode choose_intrinsic_opcode(Parser *parser, Opcode opcode)
{
	const Opcode convergent = opcode == OP_G_INTRINSIC
					  ? OP_G_INTRINSIC_CONVERGENT
					  : OP_G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS;

	for_each (operand, &parser->operands) {
		if (operand->kind != OPERAND_INTRINSIC ||
		    !intrinsic_is_convergent((Intrinsic)operand->imm))
			continue;
		revise_text(parser, parser->opcode_text, opcode_name(convergent),
			    "convergent intrinsics now have opcodes of their own");
		return convergent;
	}
	return opcode;
}

/* Each release numbers the classes anew, but the comment after a group's word names its class. */
static void renumber_asm_classes(Parser *parser)
{
	for_each (operand, &parser->operands) {
		if (!is_imm(operand))
			continue;

		const char *after = str_end(written_digits(parser, operand));
		Str comment = { after, strcspn(after, ",\n") };

		if (str_consume(&comment, STR(" /* reg")) && str_split(&comment, ':').size)
			set_operand(parser, operand,
				    asm_word(asm_group_with_class(asm_group(operand),
								  str_split(&comment, ' '))),
				    "the classes in inline assembly have new numbers");
	}
}

Opcode upgrade_operands(Parser *parser, Opcode opcode)
{
	if (parser->has_consent) {
		if (opcode == OP_G_INTRINSIC || opcode == OP_G_INTRINSIC_W_SIDE_EFFECTS)
			return choose_intrinsic_opcode(parser, opcode);
		if (opcode == OP_INLINEASM || opcode == OP_INLINEASM_BR)
			renumber_asm_classes(parser);
		else if (opcode_is_target_specific(opcode) && !suits(parser, opcode))
			opcode = choose_sibling(parser, opcode);
	}
	if (opcode_is_target_specific(opcode) &&
	    explicit_operands_read(parser) != opcode_operand_count(opcode))
		upgrade_operand_count(parser, opcode);
	return opcode;
}
