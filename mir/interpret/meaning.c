#include "mir/interpret/meaning.h"

#include "mir/support/buffer.h"

/* As the hardware numbers them: bit 0 is less, 1 equal, 2 greater and 3 unordered. */
static const char conditions[16][4] = { "F", "LT",  "EQ",  "LE",  "GT",	 "LG",	"GE",  "O",
					"U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU" };

/* Words that say how the operands are encoded, and nothing of what is done with them. */
static const char encoding_words[][8] = { "IMM", "IMM32", "DPP",    "SADDR",  "SVS",
					  "ST",	 "OFFEN", "OFFSET", "ADDR64", "SGPR" };

/* The widths that memory instructions spell out. */
static const struct {
	char word[8];
	Format format;
} type_words[] = {
	{ "BYTE", { FORMAT_BITS, 8 } },		{ "UBYTE", { FORMAT_UNSIGNED, 8 } },
	{ "SBYTE", { FORMAT_SIGNED, 8 } },	{ "SHORT", { FORMAT_BITS, 16 } },
	{ "USHORT", { FORMAT_UNSIGNED, 16 } },	{ "SSHORT", { FORMAT_SIGNED, 16 } },
	{ "BF16", { FORMAT_BRAIN_FLOAT, 16 } },
};

static bool is(Str word, const char *text)
{
	return str_equal(word, str_of(text));
}

static bool is_encoding_word(Str word)
{
	if (!word.size || word.data[0] >= 'a')
		return true;
	for (size_t i = 0; i < COUNT_OF(encoding_words); i++)
		if (is(word, encoding_words[i]))
			return true;
	return false;
}

/* FORMAT_NONE unless the word is a type such as U24 or F16. */
static Format type_of_word(Str word)
{
	static const char letters[] = { [FORMAT_BITS] = 'B',
					[FORMAT_UNSIGNED] = 'U',
					[FORMAT_SIGNED] = 'I',
					[FORMAT_FLOAT] = 'F' };
	const char *letter = memchr(letters, word.data[0], sizeof letters);
	uint64_t bits;

	if (letter && str_to_unsigned(str_drop(word, 1), &bits) && bits && bits <= 64 &&
	    bits % 8 == 0)
		return (Format){ (uint8_t)(letter - letters), (uint8_t)bits };
	for (size_t i = 0; i < COUNT_OF(type_words); i++)
		if (is(word, type_words[i].word))
			return type_words[i].format;
	return (Format){ FORMAT_NONE, 0 };
}

static bool read_condition(Meaning *meaning, Str word)
{
	/* Integer comparisons have their own names for two of them. */
	const Str name = is(word, "NE") ? STR("LG") : is(word, "T") ? STR("TRU") : word;

	for (size_t i = 0; i < COUNT_OF(conditions); i++)
		if (is(name, conditions[i])) {
			meaning->condition = (uint8_t)i;
			return true;
		}
	return false;
}

/* Takes what the word says.  Returns whether it belongs to the stem as well. */
static bool read_word(Meaning *meaning, Str word, Str stem)
{
	const Format type = type_of_word(word);

	if (type.kind) {
		meaning->first_type = meaning->first_type.kind ? meaning->first_type : type;
		meaning->last_type = type;
		return false;
	}
	if (is(word, "SAVEEXEC") || is(word, "WREXEC")) {
		meaning->exec_use = is(word, "WREXEC") ? EXEC_WRITTEN : EXEC_SAVED;
		return false;
	}
	if (is(word, "D16") || is(word, "MIXLO"))
		meaning->half = HALF_LOW;
	if ((meaning->half && is(word, "HI")) || is(word, "MIXHI"))
		meaning->half = HALF_HIGH;
	meaning->mixed |= str_starts_with(word, STR("MIX"));
	return !(str_ends_with(stem, STR("_CMP")) && read_condition(meaning, word));
}

/*
 * A float opcode takes an integer row only if its result is of another type, as a comparison's is.
 */
static const Operation *find_operation(const Meaning *meaning, Str stem)
{
	const Operation *operation = operation_find(stem, format_is_float(meaning->first_type));

	if (operation || !format_is_float(meaning->first_type))
		return operation;
	operation = operation_find(stem, false);
	return operation && operation->signature[0] != 'R' ? operation : nullptr;
}

static void choose_operation(Meaning *meaning, Str stem)
{
	meaning->operation = find_operation(meaning, stem);
	if (meaning->operation)
		return;

	const Str unit = str_split(&stem, '_');

	if (!is(unit, "S") && !is(unit, "V") && !is(unit, "AV"))
		return;
	str_consume(&stem, STR("S_"));
	meaning->packed = str_consume(&stem, STR("PK_"));
	meaning->operation = find_operation(meaning, stem);
}

static Opcode widest_form(Opcode opcode)
{
	static const char endings[][6] = { "_dpp", "_sdwa", "_e32", "_e64" };
	Str name = opcode_name(opcode);
	Buffer wide = {};
	Opcode found;

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (str_ends_with(name, str_of(endings[i])))
			name.size -= strlen(endings[i]);
	put_str(&wide, name);
	put_text(&wide, "_e64");
	if (!opcode_find(buffer_text(&wide), &found) && !opcode_find(name, &found))
		found = opcode;
	buffer_release(&wide);
	return found;
}

Meaning opcode_meaning(Opcode opcode)
{
	Meaning meaning = { .widest_form = widest_form(opcode) };
	Buffer stem = {};

	for (Str rest = opcode_name(opcode); rest.size;) {
		Str word = str_split(&rest, '_');

		meaning.split_later |= is(word, "PSEUDO");
		if (is_encoding_word(word) || is(word, "PSEUDO"))
			continue;
		/* CMPX, CMPK and CMPS differ in where the answer goes, which the operands say. */
		if (str_starts_with(word, STR("CMP")) && word.size <= 5 && stem.size == 1)
			word = STR("CMP");
		/* An operation is the same one on the scalar unit as on the vector unit. */
		if (word.size > 1)
			meaning.identity = mix(meaning.identity, str_hash(word));
		if (!read_word(&meaning, word, buffer_text(&stem)))
			continue;
		if (stem.size)
			put_char(&stem, '_');
		put_str(&stem, word);
	}
	if (!meaning.first_type.kind)
		meaning.first_type = meaning.last_type = (Format){ FORMAT_UNSIGNED, 32 };
	choose_operation(&meaning, buffer_text(&stem));
	buffer_release(&stem);
	return meaning;
}
