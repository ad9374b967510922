/* The file as a whole. */
#include "mir/text/file.h"
#include "mir/text/names.h"

static Document implied_document(MirFile *file, const IrGlobal *function)
{
	return (Document){ .kind = DOCUMENT_IMPLIED,
			   .text = function->prefix,
			   .name = { name_unquoted(&file->arena, function->name),
				     source_loc(file->source, function->prefix.data) } };
}

/*
 * llc takes functions in the order of the IR module.  If a document has no place there, the order
 * stays as it is, and the parser will say what is wrong.
 */
static void follow_module(MirFile *file)
{
	const IrModule *module = &file->module;
	const Document **placed =
		ARENA_ARRAY(&file->arena, const Document *, module->globals.count);
	DocumentList ordered = { 0 };

	for_each (document, &file->documents) {
		const Str name = name_quoted(&file->arena, read_function_name(file, document));
		const IrGlobal *function = ir_find_global(module, name);

		if (!function || placed[function - module->globals.items])
			return;
		placed[function - module->globals.items] = document;
	}
	for (uint32_t i = 0; i < module->globals.count; i++) {
		const IrGlobal *global = &module->globals.items[i];

		if (placed[i] || (global->needs_code && !is_digit(global->name.data[0])))
			vector_push(&file->arena, &ordered,
				    placed[i] ? *placed[i] : implied_document(file, global));
	}
	file->documents = ordered;
}

MirFile *mir_file_open(const LoadOptions *options, Diagnostics *diagnostics)
{
	Arena arena = { 0 };
	MirFile *file = ARENA_NEW(&arena, MirFile);

	*file = (MirFile){ .arena = arena, .options = options, .source = diagnostics->source };
	split_documents(file);
	if (file->has_module) {
		ir_module_index(&file->arena, &file->module, file->module_text);
		follow_module(file);
	}
	return file;
}

void mir_file_close(MirFile *file)
{
	Arena arena = file->arena;

	for_each (document, &file->documents)
		arena_release(&document->arena);
	arena_release(&arena);
}

bool mir_file_names_target(const MirFile *file)
{
	return file->module.triple.size || str_find(file->module_text, STR("\"target-cpu\""));
}

size_t mir_file_function_count(const MirFile *file)
{
	return file->documents.count;
}

Str mir_file_function_name(const MirFile *file, size_t index)
{
	return file->documents.items[index].name.text;
}

Str mir_file_function_text(const MirFile *file, size_t index)
{
	return file->documents.items[index].text;
}

bool mir_file_finish(MirFile *file, Diagnostics *diagnostics)
{
	const unsigned earlier_errors = diagnostics->error_count;
	Map names = { 0 };

	for_each (document, &file->documents) {
		const Scalar name = document->name;

		if (name.text.data &&
		    (*map_slot(&file->arena, &names, name_quoted(&file->arena, name.text)))++)
			diagnose(diagnostics, SEVERITY_ERROR, name.loc,
				 "the file has a function called '%.*s' already",
				 STR_ARG(name.text));
		for_each (reference, &document->stub_references)
			if (!map_find(&names, reference->text))
				diagnose(diagnostics, SEVERITY_ERROR, reference->loc,
					 "@%.*s is not defined: without an IR module, only this "
					 "function and earlier ones are",
					 STR_ARG(reference->text));
	}
	return diagnostics->error_count == earlier_errors;
}
