/* Reads one function's document: its keys, its target, then the parts in the order they are needed. */
#include "mir/text/parser.h"

/* What each function is in a file without IR. */
static const char stub_text[] = "entry:\nunreachable\n";
static const IrGlobal stub_function = { .parameters = { stub_text, 0 },
					.body = { stub_text, sizeof stub_text - 1 },
					.is_function = true };

static void find_ir_function(Parser *parser)
{
	const MirFile *file = parser->file;
	const Scalar name = parser->keys->name;
	const IrGlobal *function = &stub_function;

	if (file->has_module) {
		function = ir_find_global(&file->module, name_quoted(&parser->scratch, name.text));
		if (!function || !function->is_function)
			fail_at(&parser->scanner, name.loc,
				"the IR module has no function called '%.*s'", STR_ARG(name.text));
		parser->fn->ir = ir_describe_function(&parser->fn->arena, &file->module, function);
	}
	parser->locals =
		(IrLocals){ .arena = &parser->scratch, .module = &file->module, .function = function };
}

/* The function's own processor wins over -mcpu, but -mattr wins over its features. */
static void choose_target(Parser *parser)
{
	Function *fn = parser->fn;
	const TargetFlags *flags = &parser->file->options->target;
	const OperatingSystem os = triple_operating_system(
		flags->triple.size ? flags->triple : parser->file->module.triple);
	const Str *own_processor = ir_attribute(&fn->ir, STR("target-cpu"));
	const Str *own_features = ir_attribute(&fn->ir, STR("target-features"));
	const Str name = own_processor ? *own_processor : flags->processor;
	Str features = flags->features;
	Processor processor = default_processor(os);

	if (name.size && !processor_find(name, &processor))
		fail_unknown(&parser->scanner,
			     source_loc(parser->file->source, parser->locals.function->prefix.data),
			     "processor", name, processor_nearest(name));
	if (own_features)
		features = arena_format(&parser->scratch, "%.*s,%.*s", STR_ARG(*own_features),
					STR_ARG(features));
	subtarget_init(&fn->target, os, processor, features);
}

static void load_function(Parser *parser)
{
	Function *fn = parser->fn;
	Document *document = parser->document;
	const DocumentParts parts = split_off_body(document->text);

	fn->text = parser->keys = ARENA_NEW(&fn->arena, FunctionText);
	read_keys(parser, parts);
	fn->name = parser->keys->name.text;
	fn->loc = parser->keys->loc;
	document->name = (Scalar){ arena_copy(&document->arena, fn->name), parser->keys->name.loc };

	const Scalar body =
		parts.body.size
			? (Scalar){ parts.body, source_loc(parser->file->source, parts.body.data) }
			: parser->keys->body;

	find_ir_function(parser);
	choose_target(parser);
	load_register_keys(parser);
	load_metadata_nodes(parser);
	parse_block_labels(parser, body);
	load_frame(parser);
	load_tables(parser);
	parse_body(parser, body);
	check_register_classes(parser);
	load_info(parser);
	load_properties(parser);
}

static bool try_to_load(Parser *parser)
{
	if (setjmp(parser->scanner.escape))
		return false;
	load_function(parser);
	return true;
}

Function *mir_file_parse_function(MirFile *file, size_t index, Diagnostics *diagnostics)
{
	Parser parser = { .scanner.diagnostics = diagnostics,
			  .file = file,
			  .document = &file->documents.items[index],
			  .fn = function_create() };
	const bool loaded = try_to_load(&parser);

	release_yaml_reader(&parser);
	buffer_release(&parser.text);
	arena_release(&parser.scratch);
	if (loaded)
		return parser.fn;
	function_destroy(parser.fn);
	return NULL;
}
