/* Reads one function's document: its keys, its target, then each part as it is needed. */
#include "mir/text/listing/listing.h"
#include "mir/text/load/steps.h"
#include "mir/text/upgrade/upgrade.h"
#include "mir/text/yaml/read.h"

/* What each function is in a file without IR. */
static const char stub_text[] = "entry:\nunreachable\n";
static const IrGlobal stub_function = { .parameters = { stub_text, 0 },
					.body = { stub_text, sizeof stub_text - 1 },
					.is_function = true };

static void adopt_ir_function(Parser *parser)
{
	const MirFile *file = parser->file;
	const Scalar name = parser->keys->name;
	const IrGlobal *function = file->has_module ? parser->document->function : &stub_function;

	if (!function && !name.text.size && !file->options->refuse_outdated)
		fail_at(&parser->scanner, name.loc,
			"the documents without a name must be as many as the IR module's unnamed "
			"functions");
	if (!function || !function->is_function)
		fail_at(&parser->scanner, name.loc, "the IR module has no function called '%.*s'",
			STR_ARG(name.text));
	if (file->has_module)
		parser->fn->ir = ir_describe_function(&parser->fn->arena, &file->module, function);
	parser->locals = (IrLocals){ .arena = &parser->scratch,
				     .module = &file->module,
				     .function = function };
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
	const Str written = own_processor ? *own_processor : flags->processor;
	const Rename *former = find_rename(renamed_processors, written);
	const Str name = former ? renamed(&parser->scratch, former, written) : written;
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

static Scalar load_keys(Parser *parser)
{
	const Document *document = parser->document;
	const Source *source = parser->file->source;

	if (document->kind == DOCUMENT_IMPLIED) {
		parser->keys->name = document->name;
		parser->keys->loc = document->name.loc;
		return (Scalar){};
	}

	if (document->kind == DOCUMENT_LISTING)
		return read_listing_head(parser);
	if (document->kind == DOCUMENT_BODY) {
		parser->keys->loc = source_loc(source, document->text.data);
		parser->keys->name = (Scalar){ STR("body"), parser->keys->loc };
		return (Scalar){ document->text, parser->keys->loc };
	}

	const DocumentParts parts = split_off_body(document->text);

	read_keys(parser, parts);
	if (parser->keys->body.text.size && parser->file->options->consents)
		fail_at(&parser->scanner, parser->keys->body.loc,
			"-upgrade can rewrite a body only if it is written under 'body: |'");
	return parts.body.size ? (Scalar){ parts.body, source_loc(source, parts.body.data) }
			       : parser->keys->body;
}

static void load_function(Parser *parser)
{
	Function *fn = parser->fn;
	Document *document = parser->document;
	const Scalar body = load_keys(parser);

	fn->name = parser->keys->name.text;
	fn->loc = parser->keys->loc;
	document->name = (Scalar){ arena_copy(&document->arena, fn->name), parser->keys->name.loc };
	adopt_ir_function(parser);
	choose_target(parser);
	if (document->kind == DOCUMENT_IMPLIED)
		imply_keys(parser);
	load_register_keys(parser);
	if (!is_pasted(parser))
		load_live_in_keys(parser);
	load_metadata_nodes(parser);
	parse_block_labels(parser, body);
	load_frame(parser);
	load_tables(parser);
	parse_body(parser, body);
	load_called_globals(parser);
	if (is_pasted(parser))
		complete_pasted(parser);
	check_register_classes(parser);
	upgrade_class_mentions(parser);
	load_info(parser);
	load_properties(parser);
	upgrade_stack_adjustment(parser);
}

static void load_name(Parser *parser)
{
	const Str lines = find_key_and_value(parser->document->text, STR("name:"));

	read_keys(parser, (DocumentParts){ .before = lines, .after = str_drop(lines, lines.size) });
}

static void load_all_keys(Parser *parser)
{
	read_keys(parser, split_off_body(parser->document->text));
}

static bool succeeds(Parser *parser, void (*load)(Parser *))
{
	if (setjmp(*parser->scanner.escape))
		return false;
	load(parser);
	return true;
}

static Function *run_parser(const MirFile *file, Document *document, Diagnostics *diagnostics,
			    void (*load)(Parser *))
{
	Function *fn = function_create();
	jmp_buf escape;
	Parser parser = { .scanner = { .diagnostics = diagnostics, .escape = &escape },
			  .file = file,
			  .document = document,
			  .fn = fn,
			  .has_consent = file->options->consents,
			  .keys = ARENA_NEW(&fn->arena, FunctionText) };

	fn->text = parser.keys;
	mapping_initialize(&function_schema, parser.keys);

	const bool loaded = succeeds(&parser, load);

	release_yaml_reader(&parser);
	buffer_release(&parser.text);
	arena_release(&parser.scratch);
	if (loaded)
		return fn;
	function_destroy(fn);
	return nullptr;
}

static Str name_found_by(MirFile *file, const Document *document, void (*load)(Parser *))
{
	Document copy = { .kind = document->kind, .text = document->text };
	Diagnostics ignored = { .source = file->source };
	Function *fn = run_parser(file, &copy, &ignored, load);
	const Str name = fn ? arena_copy(&file->arena, fn->text->name.text) : (Str){};

	if (fn)
		function_destroy(fn);
	buffer_release(&ignored.text);
	arena_release(&copy.arena);
	return name;
}

/* This runs before the threads start, so it reads only the one key if that is enough. */
Str read_function_name(MirFile *file, const Document *document)
{
	const Str name = name_found_by(file, document, load_name);

	return name.size ? name : name_found_by(file, document, load_all_keys);
}

Function *mir_file_parse_function(MirFile *file, size_t index, Diagnostics *diagnostics)
{
	return run_parser(file, &file->documents.items[index], diagnostics, load_function);
}

void mir_file_suggest_upgrade(const MirFile *file, size_t index, Diagnostics *diagnostics)
{
	if (file->options->consents || file->options->refuse_outdated)
		return;

	const Document *refused = &file->documents.items[index];
	Document again = { .kind = refused->kind,
			   .text = refused->text,
			   .name = refused->name,
			   .function = refused->function };
	const LoadOptions options = { .target = file->options->target, .consents = true };
	MirFile consenting = { .options = &options,
			       .source = file->source,
			       .has_module = file->has_module,
			       .module = file->module };
	Diagnostics ignored = { .source = file->source };
	Function *fn = run_parser(&consenting, &again, &ignored, load_function);
	RevisionList further = {};
	Map known = {};

	for_each (revision, &refused->revisions)
		map_slot(&again.arena, &known, str_of(revision->reason));
	for_each (revision, &again.revisions)
		if (fn && !map_find(&known, str_of(revision->reason)))
			vector_push(&again.arena, &further, *revision);
	revisions_report(&again.arena, &further, "'mirrun -upgrade' can mend this", diagnostics);
	if (fn)
		function_destroy(fn);
	buffer_release(&ignored.text);
	arena_release(&again.arena);
}
