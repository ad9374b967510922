/* Operands that an opcode has gained or lost. */
#include "mir/text/upgrade/operand_edits.h"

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
	if (explicit_operands_read(parser) + word_count(row->now) !=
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

void upgrade_operand_count(Parser *parser, Opcode opcode)
{
	if (opcode == OP_S_ENDPGM && !explicit_operands_read(parser))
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
