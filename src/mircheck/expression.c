#include "src/mircheck/expression.h"

enum { NESTING_LIMIT = 100 };

typedef enum { ADD, SUB, MUL, DIV, MAXIMUM, MINIMUM, CONSTANT, VARIABLE } Operation;

static const char function_names[][4] = { "add", "sub", "mul", "div", "max", "min" };

/* An expression lists its terms in postfix order. */
struct Term {
	Operation operation;
	const Variable *variable;
	Number constant;
};

typedef struct {
	Parser *parser;
	Str rest;
	Expression terms;
	Format implied; /* by the variables */
	bool formats_differ;
	unsigned depth;
} Reader;

static void read_sum(Reader *reader);

static void expect(Reader *reader, const char *token)
{
	if (!str_accept(&reader->rest, token))
		fail_at(reader->parser, reader->rest.data, "expected '%s'", token);
}

static void emit(Reader *reader, Term term)
{
	vector_push(reader->parser->arena, &reader->terms, term);
}

static void emit_constant(Reader *reader, Number value)
{
	emit(reader, (Term){ CONSTANT, nullptr, value });
}

static void imply(Reader *reader, Format format)
{
	reader->formats_differ |=
		reader->implied.conversion && !format_equal(reader->implied, format);
	reader->implied = format;
}

static unsigned consume_radix(Str *text)
{
	if (text->size < 2 || text->data[0] != '0')
		return 10;

	const char mark = (char)(text->data[1] | 0x20);
	const unsigned base = mark == 'x' ? 16 : mark == 'b' ? 2 : mark == 'o' ? 8 : 0;

	if (base)
		*text = str_drop(*text, 2);
	return base ? base : 8;
}

static void read_constant(Reader *reader, bool decimal_only)
{
	const char *start = reader->rest.data;
	const bool negative = str_consume(&reader->rest, STR("-"));
	const unsigned base = decimal_only ? 10 : consume_radix(&reader->rest);
	Number value;

	if (!number_consume_digits(&reader->rest, base, &value))
		fail_at(reader->parser, start, "expected %s",
			decimal_only ? "a decimal number"
				     : "a variable, a call or a number below 2^127");
	emit_constant(reader, negative ? -value : value);
}

static void read_variable(Reader *reader, Str name)
{
	Parser *parser = reader->parser;

	if (name.data[0] == '@') {
		if (!str_equal(name, STR("@LINE")) || !parser->line)
			fail_at(parser, name.data,
				"'%.*s' has no value here; only @LINE, in a check "
				"file, starts with '@'",
				STR_ARG(name));
		imply(reader, (Format){ .conversion = 'u' });
		emit_constant(reader, parser->line);
		return;
	}

	Variable *variable = variable_named(parser, name);

	if (parser->line && variable->first_line == parser->line)
		fail_at(parser, name.data, "'%.*s' cannot be used in the directive that defines it",
			STR_ARG(name));
	if (!variable->is_number)
		variable->format = (Format){ .conversion = 'u' };
	variable->is_number = true;
	imply(reader, variable->format);
	emit(reader, (Term){ .operation = VARIABLE, .variable = variable });
}

/* call = name "(" sum "," sum ")", read up to the "(" */
static void read_call(Reader *reader, Str name)
{
	Operation function = ADD;

	while (function < CONSTANT && !str_equal(name, str_of(function_names[function])))
		function++;
	if (function == CONSTANT)
		fail_at(reader->parser, name.data,
			"unknown function '%.*s'; there are add, sub, mul, div, max and min",
			STR_ARG(name));
	read_sum(reader);
	expect(reader, ",");
	read_sum(reader);
	expect(reader, ")");
	emit(reader, (Term){ .operation = function });
}

/* operand = "(" sum ")" | call | name | constant */
static void read_operand(Reader *reader)
{
	if (str_accept(&reader->rest, "(")) {
		read_sum(reader);
		expect(reader, ")");
		return;
	}

	const Str name = consume_name(&reader->rest);

	if (!name.size)
		read_constant(reader, false);
	else if (str_accept(&reader->rest, "("))
		read_call(reader, name);
	else
		read_variable(reader, name);
}

static bool accept_sign(Reader *reader, Term *term)
{
	*term = (Term){ .operation = str_accept(&reader->rest, "+") ? ADD : SUB };
	return term->operation == ADD || str_accept(&reader->rest, "-");
}

/* sum = operand { ( "+" | "-" ) operand } */
static void read_sum(Reader *reader)
{
	if (++reader->depth > NESTING_LIMIT)
		fail_at(reader->parser, reader->rest.data, "expressions nest at most %d deep",
			NESTING_LIMIT);
	read_operand(reader);
	for (Term sign; accept_sign(reader, &sign); emit(reader, sign))
		read_operand(reader);
	reader->depth--;
}

static void expect_end(const Reader *reader, const char *alternatives)
{
	if (reader->rest.size)
		fail_at(reader->parser, reader->rest.data, "expected %sthe end of the expression",
			alternatives);
}

/* format = "%" [ "#" ] [ "." digits ] [ "u" | "d" | "x" | "X" ] */
static Format read_format(Parser *parser, Str text)
{
	const char *start = text.data;
	const bool has_percent = str_consume(&text, STR("%"));
	Format format = { .prefixed = str_consume(&text, STR("#")) };
	Number precision = 0;

	if (str_consume(&text, STR(".")) &&
	    (!number_consume_digits(&text, 10, &precision) || precision > UINT8_MAX))
		fail_at(parser, text.data, "expected a precision from 0 to 255");
	format.precision = (uint8_t)precision;
	format.conversion = text.size ? text.data[0] : '\0';
	if (!has_percent || text.size > 1 || !strchr("udxX", format.conversion))
		fail_at(parser, start, "expected a format such as %%u, %%d, %%x or %%#.8X");
	if (format.prefixed && (format.conversion | 0x20) != 'x')
		fail_at(parser, start, "'#' asks for 0x, so it needs the format x or X");
	return format;
}

static Format choose_format(const Reader *reader, Format written, const char *at)
{
	if (written.conversion)
		return written;
	if (reader->formats_differ)
		fail_at(reader->parser, at,
			"these variables differ in format; choose one, as in [[#%%u, ...]]");
	return reader->implied.conversion ? reader->implied
					  : (Format){ 'u', false, written.precision };
}

NumericBlock numeric_block_parse(Parser *parser, Str text, char assignment)
{
	const char *comma = memchr(text.data, ',', text.size);
	Format written = {};
	Str name = {};

	if (comma && !memchr(text.data, '(', (size_t)(comma - text.data)))
		written = read_format(parser, str_trim(str_split(&text, ',')));
	if (memchr(text.data, assignment, text.size))
		name = str_trim(str_split(&text, assignment));

	Reader reader = { .parser = parser, .rest = text };

	if (str_accept(&reader.rest, "==") || reader.rest.size)
		read_sum(&reader);
	expect_end(&reader, "'+', '-' or ");

	const Format format = choose_format(&reader, written, text.data);

	return (NumericBlock){ format,
			       name.data ? define_number_variable(parser, name, format) : nullptr,
			       reader.terms };
}

NumericBlock line_block_parse(Parser *parser, Str text)
{
	Reader reader = { .parser = parser, .rest = text };
	Term sign;

	read_variable(&reader, consume_name(&reader.rest));
	if (accept_sign(&reader, &sign)) {
		read_constant(&reader, true);
		emit(&reader, sign);
	}
	expect_end(&reader, "");
	return (NumericBlock){ reader.implied, nullptr, reader.terms };
}

static const char *combine(Operation operation, Number *left, Number right)
{
	bool overflow = false;

	if (operation == DIV && right == 0)
		return "division by zero";
	if (operation == ADD)
		overflow = ckd_add(left, *left, right);
	else if (operation == SUB)
		overflow = ckd_sub(left, *left, right);
	else if (operation == MUL || (operation == DIV && right == -1))
		overflow = ckd_mul(left, *left, right);
	else if (operation == DIV)
		*left /= right;
	else
		*left = operation == MAXIMUM ? MAX(*left, right) : MIN(*left, right);
	return overflow ? "the value does not fit in 128 bits" : nullptr;
}

const char *expression_evaluate(Arena *arena, const Expression *expression, Number *value)
{
	/* Each level of nesting holds at most a call's first argument and a running sum. */
	Number stack[2 * NESTING_LIMIT + 1], *top = stack;

	for_each (term, expression) {
		const char *fault = nullptr;

		if (term->operation == CONSTANT) {
			*top++ = term->constant;
		} else if (term->operation != VARIABLE) {
			assert(top - stack >= 2);
			top--;
			fault = combine(term->operation, top - 1, *top);
		} else if (term->variable->has_number) {
			*top++ = term->variable->number;
		} else {
			fault = arena_format(arena, "the numeric variable '%.*s' has no value",
					     STR_ARG(term->variable->name))
					.data;
		}
		if (fault)
			return fault;
	}
	assert(top == stack + 1);
	*value = stack[0];
	return nullptr;
}
