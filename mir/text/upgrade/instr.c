/* Outdated opcodes and lists of operands. */
#include "mir/target/intrinsic.h"
#include "mir/text/syntax/asm_words.h"
#include "mir/text/upgrade/upgrade.h"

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

/* ---- Editing the operands and their text together ---- */

static const char *text_at(const Parser *parser, Loc loc)
{
	return parser->scanner.origin + (loc - parser->scanner.origin_loc);
}

/* Of an immediate. */
static Str digits_of(const Parser *parser, const Operand *operand)
{
	const char *start = text_at(parser, operand->loc);

	return str_between(start, skip_characters(start, CHARACTER_IN_WORD));
}

static void insert_operand(Parser *parser, unsigned index, Operand operand, const char *reason)
{
	const bool is_last = index == parser->operands.count;

	operand.loc = is_last ? loc_of(&parser->scanner, parser->operands_end)
			      : parser->operands.items[index].loc;
	if (is_last)
		put_text(&parser->text, index > parser->result_count ? ", " : " ");
	if (is_imm(&operand))
		put_signed(&parser->text, operand.imm);
	else
		put_format(&parser->text, "%s $%.*s",
			   spelling_of(operand_flag_spellings, operand.flags).data,
			   STR_ARG(physical_name(operand.reg)));
	if (!is_last)
		put_text(&parser->text, ", ");
	revise(parser, (Revision){ operand.loc, 0, keep_text(parser), reason });
	vector_push(&parser->scratch, &parser->operands, operand);

	Operand *items = parser->operands.items;

	memmove(items + index + 1, items + index,
		(parser->operands.count - 1 - index) * sizeof *items);
	items[index] = operand;
}

/* An immediate that follows another source. */
static void remove_operand(Parser *parser, unsigned index, const char *reason)
{
	const Str digits = digits_of(parser, &parser->operands.items[index]);
	const char *comma = digits.data;

	while (comma > parser->opcode_text.data && *comma != ',')
		comma--;
	revise_text(parser, str_between(comma, str_end(digits)), STR(""), reason);
	vector_remove(&parser->operands, index);
}

static void set_operand(Parser *parser, Operand *operand, int64_t value, const char *reason)
{
	if (operand->imm == value)
		return;
	operand->imm = value;
	put_signed(&parser->text, value);
	revise_text(parser, digits_of(parser, operand), keep_text(parser), reason);
}

/* ---- Operands that have come or gone ---- */

/* Up to the first implicit one. */
static unsigned explicit_count(const Parser *parser)
{
	unsigned count = 0;

	while (count < parser->operands.count && !is_implicit(&parser->operands.items[count]))
		count++;
	return count;
}

static Str next_word(Str *rest)
{
	return str_split(rest, ' ');
}

static Str first_word(Str words)
{
	return next_word(&words);
}

static unsigned word_count(const char *words)
{
	unsigned count = 0;

	for (Str rest = str_of(words); next_word(&rest).size;)
		count++;
	return count;
}

static bool has_word(const char *words, Str wanted)
{
	for (Str rest = str_of(words); rest.size;)
		if (str_equal(next_word(&rest), wanted))
			return true;
	return false;
}

static uint32_t policy_bit(Str name)
{
	static const Spelling bits[] = { SPELL("glc", 1), SPELL("slc", 2), SPELL("dlc", 4),
					 SPELLINGS_END };
	uint32_t bit = 0;

	spelling_find(bits, name, &bit);
	return bit;
}

static int index_of(Opcode opcode, Str name)
{
	for (unsigned candidate = 0; candidate < NAME_COUNT; candidate++)
		if (str_equal(operand_name_str((OperandName)candidate), name))
			return opcode_operand_index(opcode, (OperandName)candidate);
	return NO_OPERAND;
}

/* Where the row's operands start, or NO_OPERAND if it does not describe the instruction. */
static int match_reshape(const Parser *parser, const Reshape *row, Opcode opcode)
{
	if (explicit_count(parser) + word_count(row->now) !=
		    opcode_operand_count(opcode) + word_count(row->before) ||
	    !name_matches(row->pattern, opcode_name(opcode)))
		return NO_OPERAND;

	const int start = index_of(opcode, first_word(str_of(row->now)));
	int index = start;

	for (Str rest = str_of(row->now); rest.size; index++)
		if (start == NO_OPERAND || index_of(opcode, next_word(&rest)) != index)
			return NO_OPERAND;
	index = start;
	for (Str rest = str_of(row->before); rest.size; index++)
		if (!has_word(row->now, next_word(&rest)) &&
		    !is_imm(&parser->operands.items[index]))
			return NO_OPERAND;
	return start;
}

/* Returns the cache policy.  Fails if any other operand that has gone is set. */
static uint32_t check_departures(Parser *parser, const Reshape *row, unsigned index)
{
	uint32_t policy = 0;

	for (Str rest = str_of(row->before); rest.size; index++) {
		const Str name = next_word(&rest);
		const Operand *operand = &parser->operands.items[index];

		if (has_word(row->now, name) || !operand->imm)
			continue;
		if (!policy_bit(name))
			fail_at(&parser->scanner, operand->loc,
				"%s, and this %.*s cannot be dropped, since it is not 0",
				row->reason, STR_ARG(name));
		policy |= policy_bit(name);
	}
	return policy;
}

/* The only register that a row adds is a lane mask, which si-wqm fills in. */
static Operand new_operand(const Parser *parser, Opcode opcode, unsigned index)
{
	const Subtarget *target = &parser->fn->target;

	return subtarget_operand_class(target, opcode, index)
		       ? reg_operand(subtarget_vcc(target), NO_SUBREG, FLAG_UNDEF)
		       : imm_operand(0);
}

static void reshape(Parser *parser, const Reshape *row, Opcode opcode, unsigned index)
{
	const uint32_t policy = check_departures(parser, row, index);
	Str before = str_of(row->before), now = str_of(row->now);

	while (before.size || now.size) {
		const Str old = first_word(before);
		const bool starts_policy =
			policy_bit(old) && str_equal(first_word(now), STR("cpol"));

		if (starts_policy)
			set_operand(parser, &parser->operands.items[index], policy, row->reason);
		if (starts_policy || str_equal(old, first_word(now))) {
			next_word(&before);
			next_word(&now);
			index++;
		} else if (old.size && !has_word(row->now, old)) {
			remove_operand(parser, index, row->reason);
			next_word(&before);
		} else {
			insert_operand(parser, index, new_operand(parser, opcode, index),
				       row->reason);
			next_word(&now);
			index++;
		}
	}
}

static void upgrade_count(Parser *parser, Opcode opcode)
{
	if (opcode == OP_S_ENDPGM && !explicit_count(parser))
		insert_operand(parser, 0, imm_operand(0), "S_ENDPGM now has an operand");
	for (const Reshape *row = reshaped_opcodes; row->pattern; row++) {
		const int start = match_reshape(parser, row, opcode);

		if (start != NO_OPERAND)
			reshape(parser, row, opcode, (unsigned)start);
	}
}

bool upgrade_implicit(Parser *parser, Opcode opcode, Operand operand)
{
	const Remark *row = find_remark(widened_opcodes, opcode_name(opcode));

	if (row)
		insert_operand(parser, parser->operands.count, operand, row->reason);
	return row;
}

/* ---- With consent: opcodes that still exist, but no longer for these operands ---- */

/* NO_CLASS unless it is a register whose class is known by now. */
static RegClass held_class(const Parser *parser, const Operand *operand)
{
	return is_reg(operand) && operand->reg ? operand_class(parser->fn, operand) : NO_CLASS;
}

static bool suits(const Parser *parser, Opcode opcode)
{
	if (explicit_count(parser) != opcode_operand_count(opcode))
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

/* A group's word holds the number of a class, which each release changes.  Its comment holds the
 * name. */
static void renumber_asm_classes(Parser *parser)
{
	for_each (operand, &parser->operands) {
		if (!is_imm(operand))
			continue;

		const char *after = str_end(digits_of(parser, operand));
		Str comment = { after, strcspn(after, ",\n") };

		if (str_consume(&comment, STR(" /* reg")) && str_split(&comment, ':').size)
			set_operand(parser, operand,
				    asm_word(asm_group_with_class(asm_group(operand),
								  first_word(comment))),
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
	    explicit_count(parser) != opcode_operand_count(opcode))
		upgrade_count(parser, opcode);
	return opcode;
}
