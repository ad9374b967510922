/* The key machineMetadataNodes. */
#include "mir/text/ir/token.h"
#include "mir/text/load/steps.h"

/* !N = [distinct] !{...} */
void load_metadata_nodes(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	MetadataNodes *nodes = &parser->keys->metadata;

	nodes->module = &parser->file->module;
	for_each (line, &parser->keys->metadata_nodes) {
		scan_scalar(scanner, *line);

		const Str name = take_node_name(scanner);

		if (ir_find_definition(&nodes->own, name))
			fail_at(scanner, line->loc, "%.*s is defined twice", STR_ARG(name));
		expect(scanner, '=');
		ir_define(&parser->fn->arena, &nodes->own, name,
			  str_between(scanner->at, str_end(line->text)));
		accept_word(scanner, STR("distinct"));
		if (!looking_at(scanner, STR("!{")))
			fail_expected(scanner, "a tuple such as !{!1, !\"name\"}");
	}
	for_each (line, &parser->keys->metadata_nodes) {
		scan_scalar(scanner, *line);
		for (Str rest = line->text, token; (token = ir_next_token(&rest)).size;)
			if (token.data[0] == '!' && is_digit(token.data[1]))
				find_node(parser, token);
	}
}
