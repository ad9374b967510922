/* The file as a whole. */
#include "mir/text/file.h"
#include "mir/text/load/foreign.h"
#include "mir/text/syntax/names.h"
#include "mir/text/upgrade/upgrade.h"

MirFile *mir_file_open(const LoadOptions *options, Diagnostics *diagnostics)
{
	if (refuse_foreign_bytes(diagnostics))
		return nullptr;

	Arena arena = {};
	MirFile *file = ARENA_NEW(&arena, MirFile);

	*file = (MirFile){ .arena = arena, .options = options, .source = diagnostics->source };
	split_documents(file);
	if (file->has_module) {
		ir_module_index(&file->arena, &file->module, file->module_text);
		upgrade_module(file);
		follow_module(file);
	} else if (!file->documents.count) {
		diagnose(diagnostics, SEVERITY_WARNING, 0,
			 "the file is empty: it holds no function");
	}
	if (!refuse_foreign_contents(file, diagnostics))
		return file;
	mir_file_close(file);
	return nullptr;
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

/* Only the functions that are unnamed in the IR may share their name. */
static void check_names(MirFile *file, Map *names, Diagnostics *diagnostics)
{
	for_each (document, &file->documents) {
		const Scalar name = document->name;

		if (name.text.data && (name.text.size || !document->function) &&
		    (*map_slot(&file->arena, names, name_quoted(&file->arena, name.text)))++)
			diagnose(diagnostics, SEVERITY_ERROR, name.loc,
				 document->kind == DOCUMENT_LISTING
					 ? "'%.*s' is listed a second time; keep the listing for "
					   "one pass"
					 : "the file has a function called '%.*s' already",
				 STR_ARG(name.text));
		if (document->kind != DOCUMENT_YAML)
			continue;
		for_each (reference, &document->stub_references)
			if (!map_find(names, reference->text))
				diagnose(diagnostics, SEVERITY_ERROR, reference->loc,
					 "@%.*s is not defined: without an IR module, only this "
					 "function and earlier ones are",
					 STR_ARG(reference->text));
	}
}

static void settle_pasted(MirFile *file, Map *names, Diagnostics *diagnostics)
{
	bool has_noted = false;

	for_each (document, &file->documents) {
		for_each (reference, &document->stub_references)
			if (!(*map_slot(&file->arena, names, reference->text))++)
				vector_push(&file->arena, &file->externals, reference->text);
		if (document->drops_references && !has_noted)
			diagnose(diagnostics, SEVERITY_NOTE, document->name.loc,
				 "the IR is missing, so references to it are dropped");
		has_noted |= document->drops_references;
	}
}

static void settle_revisions(MirFile *file, Diagnostics *diagnostics)
{
	if (file->options->refuse_outdated) {
		for_each (revision, &file->revisions)
			diagnose(diagnostics, SEVERITY_ERROR, revision->loc,
				 "this MIR is outdated: %s", revision->reason);
		return;
	}
	for_each (document, &file->documents)
		for_each (revision, &document->revisions)
			vector_push(&file->arena, &file->revisions, *revision);
	revisions_sort(&file->arena, &file->revisions);
	revisions_report(&file->arena, &file->revisions, "upgraded", diagnostics);
}

bool mir_file_finish(MirFile *file, Diagnostics *diagnostics)
{
	const unsigned earlier_errors = diagnostics->error_count;
	Map names = {};

	check_names(file, &names, diagnostics);
	settle_pasted(file, &names, diagnostics);
	settle_revisions(file, diagnostics);
	return diagnostics->error_count == earlier_errors;
}
