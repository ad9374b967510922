/* The constant pool and the jump tables, which operands refer to by number. */
#include "mir/text/ir/layout.h"
#include "mir/text/ir/token.h"
#include "mir/text/load/steps.h"

void load_block_key(Parser *parser, Scalar *value)
{
	scan_scalar(&parser->scanner, *value);
	value->text =
		arena_format(&parser->fn->arena, "%%bb.%u", parse_block_reference(parser)->number);
	expect_end(&parser->scanner);
}

static bool is_plain_number(Parser *parser, Str value)
{
	const char first = value.data[0];

	return at_typed_constant(parser) &&
	       (is_digit(first) || first == '-' || str_equal(value, STR("true")) ||
		str_equal(value, STR("false")));
}

static bool at_known_type(Parser *parser)
{
	const char first = peek(&parser->scanner);

	return first == '<' || first == '[' || first == '{' || at_typed_constant(parser) ||
	       str_equal(peek_word(&parser->scanner), STR("ptr"));
}

/* A number is printed as llc does.  Any other constant is IR, and passes through as written. */
static void load_constant(Parser *parser, PoolConstant *constant)
{
	Scanner *scanner = &parser->scanner;
	Str value = constant->value.text;

	if (constant->is_target_specific)
		fail_at(scanner, constant->loc, "amdgcn has no target-specific constants");
	ir_next_group(&value);
	value = str_trim(value);
	if (!value.size)
		fail_at(scanner, constant->loc,
			"a constant needs a type and a value, such as 'i32 7'");
	assert(constant->value.text.data);
	scan_scalar(scanner, constant->value);
	check_ir_constant(parser, value);
	if (!constant->alignment && !at_known_type(parser))
		fail_at(scanner, constant->loc, "a constant of this type needs an 'alignment'");
	if (!constant->alignment)
		constant->alignment =
			ir_preferred_alignment(&parser->file->module, constant->value.text);
	if (!is_plain_number(parser, value))
		return;
	constant->value.text = parse_typed_constant(parser).symbol->text;
	expect_end(scanner);
}

void load_tables(Parser *parser)
{
	FunctionText *keys = parser->keys;

	for (uint32_t i = 0; i < keys->constants.count; i++) {
		PoolConstant *constant = &keys->constants.items[i];

		define_number(parser, &parser->constant_numbers, "%const.", constant->id,
			      constant->loc, i);
		constant->id = i;
		load_constant(parser, constant);
	}
	for (uint32_t i = 0; i < keys->jump_tables.entries.count; i++) {
		JumpTable *table = &keys->jump_tables.entries.items[i];

		define_number(parser, &parser->jump_table_numbers, "%jump-table.", table->id,
			      table->loc, i);
		table->id = i;
		for_each (block, &table->blocks)
			load_block_key(parser, block);
	}
	keys->has_jump_tables = keys->jump_tables.entries.count;
}
