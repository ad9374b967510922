/* The calling convention and the attributes of an IR function. */
#include "mir/text/ir/module.h"
#include "mir/text/ir/token.h"
#include "mir/text/syntax/names.h"
#include "mir/text/syntax/spelling.h"

static const Spelling convention_spellings[] = {
	SPELL("amdgpu_kernel", CONVENTION_KERNEL),
	SPELL("spir_kernel", CONVENTION_KERNEL),
	SPELL("amdgpu_vs", CONVENTION_VS),
	SPELL("amdgpu_ls", CONVENTION_LS),
	SPELL("amdgpu_hs", CONVENTION_HS),
	SPELL("amdgpu_es", CONVENTION_ES),
	SPELL("amdgpu_gs", CONVENTION_GS),
	SPELL("amdgpu_ps", CONVENTION_PS),
	SPELL("amdgpu_cs", CONVENTION_CS),
	SPELL("amdgpu_cs_chain", CONVENTION_CS_CHAIN),
	SPELL("amdgpu_cs_chain_preserve", CONVENTION_CS_CHAIN_PRESERVE),
	SPELL("amdgpu_gfx", CONVENTION_GFX),
	SPELL("amdgpu_gfx_whole_wave", CONVENTION_GFX_WHOLE_WAVE),
	SPELLINGS_END,
};

/* The last value given for a name is the one that holds. */
static void set_attribute(Arena *arena, IrFunction *function, Map *positions, Attribute attribute)
{
	uint32_t *position = map_slot(arena, positions, attribute.name);

	if (*position && function->attributes.items) {
		function->attributes.items[*position - 1] = attribute;
		return;
	}
	vector_push(arena, &function->attributes, attribute);
	*position = function->attributes.count;
}

/* name | name(value) | name=value, where either may be quoted */
static void add_attributes(Arena *arena, IrFunction *function, Map *positions, Str rest)
{
	for (Str name = ir_next_group(&rest); name.size; name = ir_next_group(&rest)) {
		Attribute attribute = { name_unquoted(arena, name), STR("") };

		if (ir_accept(&rest, STR("=")))
			attribute.value = name_unquoted(arena, ir_next_token(&rest));
		else if (ir_starts_with(rest, '('))
			attribute.value = ir_group_contents(ir_next_group(&rest));
		if (name.data[0] != '#' && name.data[0] != '!')
			set_attribute(arena, function, positions, attribute);
	}
}

IrFunction ir_describe_function(Arena *arena, const IrModule *module, const IrGlobal *function)
{
	IrFunction description = {};
	Map positions = {};
	uint32_t convention = CONVENTION_C;

	for (Str rest = str_trim(function->prefix); rest.size;) {
		const Str token = ir_next_token(&rest);

		spelling_find(convention_spellings, token, &convention);
		/* The return type comes last. */
		description.returns_half =
			str_equal(token, STR("half")) || str_equal(token, STR("bfloat"));
	}
	description.convention = (CallingConvention)convention;

	add_attributes(arena, &description, &positions, function->suffix);
	for (Str rest = function->suffix; rest.size;) {
		const Str token = ir_next_token(&rest);
		const IrDefinition *group = ir_find_definition(&module->definitions, token);

		if (group && token.data[0] == '#')
			add_attributes(arena, &description, &positions, group->text);
	}
	return description;
}
