/* The constant pool and the jump tables, which operands refer to by number. */
#include "mir/text/ir/layout.h"
#include "mir/text/load/steps.h"

void load_block_key(Parser *parser, Scalar *value)
{
	scan_scalar(&parser->scanner, *value);
	value->text =
		arena_format(&parser->fn->arena, "%%bb.%u", parse_block_reference(parser)->number);
	expect_end(&parser->scanner);
}

static void load_constant(Parser *parser, PoolConstant *constant)
{
	Scanner *scanner = &parser->scanner;

	if (constant->is_target_specific)
		fail_at(scanner, constant->loc, "amdgcn has no target-specific constants");
	scan_scalar(scanner, constant->value);
	if (!at_typed_constant(parser)) {
		if (!constant->alignment)
			fail_at(scanner, constant->loc,
				"a constant that is not a single number needs an 'alignment'");
		return;
	}

	const Symbol *number = parse_typed_constant(parser).symbol;

	expect_end(scanner);
	constant->value.text = number->text;
	if (!constant->alignment)
		constant->alignment = natural_alignment(MIN(number->bits, 64));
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
