#include "mir/text/ir/layout.h"

#include "mir/text/ir/pointers.h"
#include "mir/text/ir/token.h"
#include "mir/text/syntax/spelling.h"
#include "mir/value_type.h"

/* Named types can nest without end, or double at each level, so one kernel gets only so many. */
enum { TYPE_LIMIT = 4096 };

typedef struct {
	const IrModule *module;
	unsigned types_left;
} Measurer;

uint64_t natural_alignment(uint64_t bits)
{
	uint64_t bytes = 1;

	while (bytes < divide_up(bits, 8))
		bytes *= 2;
	return bytes;
}

static uint32_t scalar_bits(Str type)
{
	static const Spelling floats[] = {
		SPELL("half", 16),   SPELL("bfloat", 16), SPELL("float", 32),
		SPELL("double", 64), SPELL("fp128", 128), SPELLINGS_END,
	};
	Str name = ir_peek_token(type);
	uint32_t number = 0;
	uint64_t width;

	if (ir_take_pointer_type(&type, &number))
		return pointer_bits(number);
	if (str_consume(&name, STR("i")) && str_to_unsigned(name, &width))
		return (uint32_t)width;
	spelling_find(floats, name, &number);
	return number;
}

/* COUNT x */
static uint32_t take_count(Str *rest)
{
	uint64_t count = 0;

	str_to_unsigned(ir_next_token(rest), &count);
	ir_accept(rest, STR("x"));
	return (uint32_t)count;
}

static Layout padded(uint64_t size, uint64_t alignment)
{
	return (Layout){ round_up(size, alignment), alignment };
}

static void append(Layout *whole, Layout member)
{
	whole->size = round_up(whole->size, member.alignment) + member.size;
	whole->alignment = MAX(whole->alignment, member.alignment);
}

/* No integer asks for more than 8 bytes. */
static Layout measure_number(Str type)
{
	const uint32_t bits = scalar_bits(type);

	return padded(divide_up(bits, 8),
		      natural_alignment(ir_starts_with(type, 'i') ? MIN(bits, 64) : bits));
}

static Layout measure(Measurer *measurer, Str text);

static Layout measure_structure(Measurer *measurer, Str members, bool is_packed)
{
	Layout whole = { 0, 1 };

	while (ir_peek_token(members).size && measurer->types_left) {
		const Layout member = measure(measurer, ir_next_item(&members));

		append(&whole, (Layout){ member.size, is_packed ? 1 : member.alignment });
	}
	return padded(whole.size, whole.alignment);
}

/* Of the type that `text` starts with. */
static Layout measure(Measurer *measurer, Str text)
{
	Str rest = text;
	const Str type = ir_next_group(&rest);
	Str inside = ir_group_contents(type);
	const Str meaning = ir_resolve_type(measurer->module, text);
	uint32_t space;

	if (!measurer->types_left || !type.size)
		return (Layout){ 0, 1 };
	measurer->types_left--;
	if (ir_starts_with(type, '<') && !ir_starts_with(inside, '{')) {
		const uint64_t count = take_count(&inside);
		const uint64_t bytes = natural_alignment(count * scalar_bits(inside));

		return (Layout){ bytes, bytes };
	}
	rest = text;
	if (ir_take_pointer_type(&rest, &space))
		return padded(pointer_bits(space) / 8, natural_alignment(pointer_bits(space)));
	if (meaning.data != text.data)
		return measure(measurer, meaning);
	if (ir_starts_with(type, '<'))
		return measure_structure(measurer, ir_group_contents(inside), true);
	if (ir_starts_with(type, '{'))
		return measure_structure(measurer, inside, false);
	if (!ir_starts_with(type, '['))
		return measure_number(type);

	const uint32_t count = take_count(&inside);
	const Layout element = measure(measurer, inside);

	return (Layout){ count * element.size, element.alignment };
}

/* With "byref(TYPE)" the segment holds the pointee, at any alignment that "align N" asks for. */
static Layout measure_parameter(Measurer *measurer, Str parameter)
{
	Layout layout = measure(measurer, parameter);
	uint64_t alignment = 0;
	bool is_reference = false;

	while (parameter.size) {
		const Str word = ir_next_group(&parameter);

		if (str_equal(word, STR("align")))
			str_to_unsigned(ir_next_token(&parameter), &alignment);
		if (str_equal(word, STR("byref"))) {
			layout = measure(measurer, ir_group_contents(ir_next_group(&parameter)));
			is_reference = true;
		}
	}
	if (is_reference && is_power_of_two(alignment))
		layout.alignment = alignment;
	return layout;
}

Layout ir_argument_layout(const IrModule *module, const IrGlobal *kernel)
{
	Measurer measurer = { module, TYPE_LIMIT };
	Layout whole = { 0, 1 };

	for (Str rest = kernel->parameters; ir_peek_token(rest).size;) {
		const Str parameter = ir_next_item(&rest);

		if (!str_find(parameter, STR("\"amdgpu-hidden-argument\"")))
			append(&whole, measure_parameter(&measurer, parameter));
	}
	return whole;
}

uint64_t ir_preferred_alignment(const IrModule *module, Str text)
{
	Measurer measurer = { module, TYPE_LIMIT };
	const Layout layout = measure(&measurer, text);
	Str type = ir_next_group(&text);

	while (ir_starts_with(type, '[')) {
		text = ir_group_contents(type);
		take_count(&text);
		type = ir_next_group(&text);
	}

	/* A structure that stands alone, or in an array, prefers 8 bytes. */
	const bool is_structure = ir_starts_with(type, '{') || str_starts_with(type, STR("<{"));

	return MAX(layout.alignment, is_structure ? 8U : 1U);
}
