/* The file as a whole. */
#include "mir/text/file.h"
#include "mir/text/names.h"

MirFile *mir_file_open(const LoadOptions *options, Diagnostics *diagnostics)
{
	Arena arena = { 0 };
	MirFile *file = ARENA_NEW(&arena, MirFile);

	*file = (MirFile){ .arena = arena, .options = options, .source = diagnostics->source };
	split_documents(file);
	if (file->has_module)
		ir_module_index(&file->arena, &file->module, file->module_text);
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
