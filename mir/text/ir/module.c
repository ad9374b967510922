#include "mir/text/ir/module.h"

#include "mir/text/ir/token.h"
#include "mir/text/syntax/names.h"

static void add_global(Arena *arena, IrModule *module, IrGlobal global)
{
	global.name = name_canonical(arena, str_drop(global.name, 1));
	*map_slot(arena, &module->global_numbers, global.name) = module->globals.count;
	vector_push(arena, &module->globals, global);
}

void ir_define(Arena *arena, IrDefinitions *definitions, Str name, Str text)
{
	*map_slot(arena, &definitions->numbers, name) = definitions->list.count;
	vector_push(arena, &definitions->list, (IrDefinition){ .name = name, .text = text });
}

/* The brace that closes more than this line opens, or nullptr. */
static const char *unmatched_brace(Str line)
{
	int depth = 0;

	for (Str token = ir_next_token(&line); token.size; token = ir_next_token(&line)) {
		depth += (token.data[0] == '{') - (token.data[0] == '}');
		if (depth < 0)
			return token.data;
	}
	return nullptr;
}

/* Bodies are most of a module, so only their lines that have a closing brace are read. */
static Str take_body(Str *rest)
{
	const char *const start = rest->data;

	for (const char *brace; (brace = memchr(rest->data, '}', rest->size));) {
		const char *newline = memrchr(rest->data, '\n', (size_t)(brace - rest->data));

		if (newline)
			*rest = str_between(newline + 1, str_end(*rest));

		const char *const end = str_end(*rest);
		const char *closing = unmatched_brace(str_split(rest, '\n'));

		if (closing) {
			*rest = str_between(closing + 1, end);
			return str_between(start, closing);
		}
	}
	*rest = str_drop(*rest, rest->size);
	return str_between(start, rest->data);
}

static IrGlobal take_function(Str *rest, bool has_body)
{
	IrGlobal function = { .is_function = true };
	const char *start = rest->data;

	do
		function.name = ir_next_token(rest);
	while (function.name.size && function.name.data[0] != '@');
	function.prefix = str_between(start, function.name.data);
	function.parameters = ir_group_contents(ir_next_group(rest));
	if (!has_body) {
		function.suffix = str_split(rest, '\n');
		return function;
	}
	start = rest->data;
	while (rest->size && !ir_starts_with(ir_peek_token(*rest), '{'))
		ir_next_group(rest);
	function.suffix = str_between(start, rest->data);
	ir_next_token(rest);
	function.body = take_body(rest);
	function.needs_code = !str_find(function.prefix, STR("available_externally"));
	return function;
}

static void index_statement(Arena *arena, IrModule *module, Str first, Str *rest)
{
	const bool defines = str_equal(first, STR("define"));

	if (defines || str_equal(first, STR("declare"))) {
		const IrGlobal function = take_function(rest, defines);

		if (function.name.size)
			add_global(arena, module, function);
	} else if (str_equal(first, STR("attributes"))) {
		const Str name = ir_next_token(rest);

		ir_accept(rest, STR("="));
		ir_define(arena, &module->definitions, name,
			  ir_group_contents(ir_next_group(rest)));
	} else if (str_equal(first, STR("target")) && ir_accept(rest, STR("triple"))) {
		ir_accept(rest, STR("="));
		module->triple = ir_group_contents(ir_next_token(rest));
	} else if (!ir_accept(rest, STR("="))) {
		str_split(rest, '\n');
	} else if (first.data[0] == '@') {
		add_global(arena, module,
			   (IrGlobal){ .name = first, .prefix = str_split(rest, '\n') });
	} else {
		ir_define(arena, &module->definitions, first, str_trim(str_split(rest, '\n')));
	}
}

static bool is_numbered_node(const IrDefinition *definition)
{
	return definition->name.data[0] == '!' && is_digit(definition->name.data[1]);
}

static void reach_mentions(Arena *arena, IrDefinitions *definitions, StrList *pending, Str rest)
{
	for (Str name; (name = ir_next_node_name(&rest)).size;) {
		const uint32_t *number = map_find(&definitions->numbers, name);
		IrDefinition *node = number ? &definitions->list.items[*number] : nullptr;

		if (!node || node->is_reachable)
			continue;
		node->is_reachable = true;
		vector_push(arena, pending, node->text);
	}
}

/* Whatever lies between the definitions of numbered nodes is a root. */
static void mark_reachable_nodes(Arena *arena, IrModule *module, Str text)
{
	StrList pending = {};

	for_each (node, &module->definitions.list) {
		if (!is_numbered_node(node))
			continue;
		reach_mentions(arena, &module->definitions, &pending,
			       str_between(text.data, node->name.data));
		text = str_between(str_end(node->text), str_end(text));
	}
	reach_mentions(arena, &module->definitions, &pending, text);
	while (pending.count)
		reach_mentions(arena, &module->definitions, &pending, vector_pop(&pending));
	for_each (node, &module->definitions.list)
		module->has_unreachable_nodes |= is_numbered_node(node) && !node->is_reachable;
}

void ir_module_index(Arena *arena, IrModule *module, Str text)
{
	Str rest = text;

	for (Str first = ir_next_token(&rest); first.size; first = ir_next_token(&rest))
		index_statement(arena, module, first, &rest);
	mark_reachable_nodes(arena, module, text);
}

const IrGlobal *ir_find_global(const IrModule *module, Str name)
{
	const uint32_t *number = map_find(&module->global_numbers, name);

	return number ? &module->globals.items[*number] : nullptr;
}

const IrDefinition *ir_find_definition(const IrDefinitions *definitions, Str name)
{
	const uint32_t *number = map_find(&definitions->numbers, name);

	return number ? &definitions->list.items[*number] : nullptr;
}

Str ir_resolve_type(const IrModule *module, Str text)
{
	const IrDefinition *named = ir_find_definition(&module->definitions, ir_peek_token(text));

	if (!named)
		return text;
	text = named->text;
	ir_accept(&text, STR("type"));
	return text;
}

uint32_t ir_global_address_space(const IrGlobal *global)
{
	Str rest = global->is_function ? global->suffix : global->prefix;
	uint32_t space = 0;

	/* Past "global" or "constant" comes the type of the contents, which may be a pointer. */
	while (rest.size && !ir_accept_address_space(&rest, &space))
		if (ir_accept(&rest, STR("global")) || ir_accept(&rest, STR("constant")) ||
		    !ir_next_group(&rest).size)
			break;
	return space;
}
