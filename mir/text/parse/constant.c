/* Constants with an IR type, which generic instructions and debug values take: i32 7, float 1.5. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "mir/text/parse/parser.h"

enum { WIDEST_INTEGER = 1 << 12, LIMB_BITS = 32 };

/* ---- Integers, which are printed signed whatever their width ---- */

typedef struct {
	uint32_t limbs[WIDEST_INTEGER / LIMB_BITS];
	unsigned count;
} Wide;

static void multiply_add(Wide *number, uint32_t factor, uint64_t carry)
{
	for (unsigned i = 0; i < number->count; i++, carry >>= LIMB_BITS) {
		carry += (uint64_t)number->limbs[i] * factor;
		number->limbs[i] = (uint32_t)carry;
	}
}

static void negate(Wide *number)
{
	for (unsigned i = 0; i < number->count; i++)
		number->limbs[i] = ~number->limbs[i];
	multiply_add(number, 1, 1);
}

static void put_digits(Buffer *out, Wide number)
{
	char digits[WIDEST_INTEGER / 3], *first = digits + sizeof digits;

	for (bool more = true; more;) {
		uint64_t remainder = 0;

		more = false;
		for (unsigned i = number.count; i--; remainder %= 10) {
			remainder = remainder << LIMB_BITS | number.limbs[i];
			number.limbs[i] = (uint32_t)(remainder / 10);
			more |= number.limbs[i] != 0;
		}
		*--first = (char)('0' + remainder);
	}
	put_str(out, str_between(first, digits + sizeof digits));
}

/* Returns the low 64 bits, sign-extended. */
static int64_t parse_integer(Parser *parser, uint32_t bits)
{
	Scanner *scanner = &parser->scanner;
	Wide number = { .count = (unsigned)divide_up(bits, LIMB_BITS) };
	uint32_t *top = &number.limbs[number.count - 1];

	if (bits == 1 && (looking_at(scanner, STR("true")) || looking_at(scanner, STR("false")))) {
		*top = take_word(scanner).data[0] == 't';
	} else {
		const bool negative = accept_prefix(scanner, STR("-"));

		if (!is_digit(peek(scanner)))
			fail_expected(scanner, "an integer");
		while (is_digit(peek(scanner)))
			multiply_add(&number, 10, (uint64_t)(*scanner->at++ - '0'));
		advance_to(scanner, scanner->at);
		if (negative)
			negate(&number);
	}
	*top = (uint32_t)sign_extend(*top, (bits - 1) % LIMB_BITS + 1);

	const int64_t low = sign_extend((uint64_t)number.limbs[1] << LIMB_BITS | number.limbs[0],
					MIN(bits, 64));

	if (bits == 1) {
		put_text(&parser->text, low ? "true" : "false");
		return low;
	}
	if ((int32_t)*top < 0) {
		put_char(&parser->text, '-');
		negate(&number);
	}
	put_digits(&parser->text, number);
	return low;
}

/* ---- Floating point ---- */

typedef struct {
	char name[8];
	char letter; /* after "0x", for the formats that are written as their own bits */
	uint8_t exponent_bits, fraction_bits;
} FloatFormat;

static const FloatFormat float_formats[] = {
	{ "half", 'H', 5, 10 },
	{ "bfloat", 'R', 8, 7 },
	{ "float", 0, 8, 23 },
	{ "double", 0, 11, 52 },
};

static const FloatFormat *find_float_format(Str name)
{
	for (size_t i = 0; i < COUNT_OF(float_formats); i++)
		if (str_equal(name, str_of(float_formats[i].name)))
			return &float_formats[i];
	return nullptr;
}

typedef union {
	double value;
	uint64_t bits;
} Double;

/* False if the format cannot hold the number exactly. */
static bool narrow(Double number, const FloatFormat *format, uint64_t *bits)
{
	const int fraction_bits = format->fraction_bits, dropped = 52 - fraction_bits;
	const int bias = (1 << (format->exponent_bits - 1)) - 1;
	const uint64_t infinity = (uint64_t)(2 * bias + 1) << fraction_bits;
	const uint64_t sign = number.bits >> 63 << (format->exponent_bits + fraction_bits);

	if (!isfinite(number.value)) {
		*bits = sign | infinity | (number.bits << 12 >> 12 >> dropped);
		return !(number.bits & ((UINT64_C(1) << dropped) - 1));
	}

	const int exponent = number.value == 0 ? 1 - bias : MAX(ilogb(number.value), 1 - bias);
	const double significand = ldexp(fabs(number.value), fraction_bits - exponent);

	/* A normal number's leading bit carries into the exponent's field. */
	*bits = sign | (((uint64_t)(exponent + bias - 1) << fraction_bits) + (uint64_t)significand);
	return exponent <= bias && significand == floor(significand);
}

static uint64_t take_hexadecimal(Scanner *scanner, uint64_t limit)
{
	char *end;
	const uint64_t value = strtoull(scanner->at, &end, 16);

	if (end == scanner->at || end != str_end(peek_word(scanner)) || end - scanner->at > 16 ||
	    value > limit)
		fail_expected(scanner, "the hexadecimal digits of a number of this type");
	advance_to(scanner, end);
	return value;
}

static Double take_double(Scanner *scanner)
{
	if (accept_prefix(scanner, STR("0x")))
		return (Double){ .bits = take_hexadecimal(scanner, UINT64_MAX) };

	const char *digits = scanner->at + (peek(scanner) == '-');
	char *end;

	if (!is_digit(*digits) || digits[strspn(digits, "0123456789")] != '.')
		fail_expected(scanner, "a number with a decimal point");

	const Double number = { strtod(scanner->at, &end) };

	advance_to(scanner, end);
	return number;
}

/* In decimal if six digits give the number back exactly. */
static void put_double(Buffer *out, Double number)
{
	const size_t start = out->size;

	put_format(out, "%.5e", number.value);
	if (isfinite(number.value) && strtod(out->data + start, nullptr) == number.value) {
		out->size = start;
		put_format(out, "%e", strtod(out->data + start, nullptr));
		return;
	}
	out->size = start;
	put_format(out, "0x%" PRIX64, number.bits);
}

/* Returns the number's bits in its own format. */
static uint64_t parse_float(Parser *parser, const FloatFormat *format)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	Double number = {};
	uint64_t bits;

	if (format->letter &&
	    accept_prefix(scanner, (Str){ (char[]){ '0', 'x', format->letter }, 3 })) {
		bits = take_hexadecimal(scanner, UINT16_MAX);
	} else {
		number = take_double(scanner);
		if (!narrow(number, format, &bits))
			fail_at(scanner, loc, "a %s cannot hold this number exactly", format->name);
	}
	if (format->letter)
		put_format(&parser->text, "0x%c%04" PRIX64, format->letter, bits);
	else
		put_double(&parser->text, number);
	return bits;
}

/* 0xL, then the low and the high half.  Returns the low one. */
static uint64_t parse_quadruple(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	Str digits = peek_word(scanner);
	uint64_t halves[2];
	bool is_valid = str_consume(&digits, STR("0xL")) && digits.size == 32;

	for (size_t i = 0; i < 2 && is_valid; i++)
		is_valid = str_to_unsigned(
			arena_format(&parser->scratch, "0x%.16s", digits.data + 16 * i),
			&halves[i]);
	if (!is_valid)
		fail_expected(scanner, "0xL and 32 hexadecimal digits");
	take_word(scanner);
	put_format(&parser->text, "fp128 0xL%016" PRIX64 "%016" PRIX64, halves[0], halves[1]);
	return halves[0];
}

bool at_typed_constant(const Parser *parser)
{
	const Scanner *scanner = &parser->scanner;

	return (peek(scanner) == 'i' && is_digit(scanner->at[1])) ||
	       find_float_format(peek_word(scanner)) || looking_at(scanner, STR("fp128 "));
}

Operand parse_typed_constant(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const FloatFormat *format = find_float_format(peek_word(scanner));
	Operand operand = { .kind = format ? OPERAND_TYPED_FLOAT : OPERAND_TYPED_INTEGER };
	const Loc loc = here(scanner);
	uint32_t bits;

	if (format) {
		put_format(&parser->text, "%.*s ", (int)strlen(format->name),
			   take_word(scanner).data);
		bits = 1U + format->exponent_bits + format->fraction_bits;
		operand.imm = (int64_t)parse_float(parser, format);
	} else if (accept_word(scanner, STR("fp128"))) {
		operand.kind = OPERAND_TYPED_FLOAT;
		operand.imm = (int64_t)parse_quadruple(parser);
		bits = 128;
	} else {
		scanner->at++;
		bits = (uint32_t)take_unsigned(scanner, "an integer's width", WIDEST_INTEGER);
		if (!bits)
			fail_at(scanner, loc, "an integer needs at least one bit");
		put_format(&parser->text, "i%u ", bits);
		operand.imm = parse_integer(parser, bits);
	}

	Symbol *symbol = new_symbol(parser, keep_text(parser));

	symbol->bits = bits;
	operand.symbol = symbol;
	return operand;
}
