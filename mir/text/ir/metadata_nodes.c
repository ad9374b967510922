#include "mir/text/ir/metadata_nodes.h"

#include "mir/text/ir/token.h"

const IrDefinition *metadata_find(const MetadataNodes *nodes, Str name)
{
	const IrDefinition *definition = ir_find_definition(&nodes->module->definitions, name);

	return definition ? definition : ir_find_definition(&nodes->own, name);
}

typedef struct {
	Arena *arena;
	const MetadataNodes *nodes;
	Map seen;
	VECTOR(const IrDefinition *) found;
} Search;

static void add_mentions(Search *search, Str rest)
{
	for (Str name; (name = ir_next_node_name(&rest)).size;) {
		const IrDefinition *node = metadata_find(search->nodes, name);

		if (node && !node->is_reachable &&
		    !(*map_slot(search->arena, &search->seen, name))++)
			vector_push(search->arena, &search->found, node);
	}
}

/* A range belongs to the IR instruction that it came from, so llc never lists it. */
static Str alias_metadata(Str text)
{
	const char *range = text.size ? str_find(text, STR("!range")) : nullptr;

	return range ? str_between(text.data, range) : text;
}

ScalarList metadata_to_list(Arena *arena, const MetadataNodes *nodes, const Function *fn)
{
	Search search = { .arena = arena, .nodes = nodes };
	ScalarList list = {};

	if (!nodes->own.list.count && !nodes->module->has_unreachable_nodes)
		return list;
	for_each_block (block, fn)
		for_each_instr (instr, block)
			for (unsigned i = 0; i < instr->memory_count; i++)
				add_mentions(&search, alias_metadata(instr->memory[i].metadata));
	for (uint32_t i = 0; i < search.found.count; i++) {
		const IrDefinition *node = search.found.items[i];
		const Str line = arena_format(arena, "%.*s = %.*s", STR_ARG(node->name),
					      STR_ARG(ir_without_comment(node->text)));

		vector_push(arena, &list, (Scalar){ .text = line });
		add_mentions(&search, node->text);
	}
	return list;
}
