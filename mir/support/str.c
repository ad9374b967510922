#include "mir/support/str.h"

int str_compare(Str a, Str b)
{
	const int order = memcmp(a.data, b.data, MIN(a.size, b.size));

	return order ? order : (a.size > b.size) - (a.size < b.size);
}

const char *str_find(Str text, Str needle)
{
	return text.size ? memmem(text.data, text.size, needle.data, needle.size) : nullptr;
}

static bool is_space(char c)
{
	return is_blank(c) || c == '\n' || c == '\r';
}

Str str_trim(Str text)
{
	while (text.size && is_space(text.data[0]))
		text = str_drop(text, 1);
	while (text.size && is_space(text.data[text.size - 1]))
		text.size--;
	return text;
}

Str str_split(Str *rest, char separator)
{
	if (!rest->size)
		return *rest;

	const char *found = memchr(rest->data, separator, rest->size);
	const Str piece = found ? str_between(rest->data, found) : *rest;

	*rest = str_drop(*rest, piece.size + (found != nullptr));
	return piece;
}

static unsigned digit_value(char c)
{
	if (is_digit(c))
		return (unsigned)(c - '0');
	return is_letter(c) ? (unsigned)((c | 0x20) - 'a') + 10 : 36;
}

bool str_to_unsigned(Str text, uint64_t *value)
{
	const unsigned base = str_consume(&text, STR("0x")) ? 16 : 10;
	uint64_t total = 0;

	for (size_t i = 0; i < text.size; i++) {
		const unsigned digit = digit_value(text.data[i]);

		if (digit >= base || ckd_mul(&total, total, base) || ckd_add(&total, total, digit))
			return false;
	}
	*value = total;
	return text.size > 0;
}

static uint64_t mix(uint64_t state, uint64_t word)
{
	state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
	return state ^ (state >> 32);
}

/* All of a text of at most eight bytes, as one word.  Its two ends may overlap. */
static uint64_t short_text_word(Str text)
{
	const unsigned char *bytes = (const unsigned char *)text.data;
	uint32_t head, tail;

	if (text.size < sizeof head)
		return text.size ? bytes[0] | bytes[text.size / 2] << 8 | bytes[text.size - 1] << 16
				 : 0;
	memcpy(&head, bytes, sizeof head);
	memcpy(&tail, bytes + text.size - sizeof tail, sizeof tail);
	return (uint64_t)tail << 32 | head;
}

/* Eight bytes a step: opcode and register tuple names are long. */
uint32_t str_hash(Str text)
{
	uint64_t state = mix(0, text.size);

	for (uint64_t word; text.size > sizeof word; text = str_drop(text, sizeof word)) {
		memcpy(&word, text.data, sizeof word);
		state = mix(state, word);
	}
	return (uint32_t)mix(mix(state, short_text_word(text)), 0);
}
