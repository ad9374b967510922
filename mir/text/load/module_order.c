/* Pairs the documents with the functions of the IR module, and puts them in its order. */
#include "mir/text/file.h"
#include "mir/text/syntax/names.h"

static bool is_unnamed(const IrGlobal *global)
{
	return global->name.size && is_digit(global->name.data[0]);
}

/*
 * llc gives every unnamed function the name '', and then refuses that.  Their order tells them
 * apart, provided that each has its document.
 */
static void pair_unnamed(MirFile *file, Document **documents, uint32_t count)
{
	VECTOR(const IrGlobal *) functions = {};

	for_each (global, &file->module.globals)
		if (global->needs_code && is_unnamed(global))
			vector_push(&file->arena, &functions, global);
	if (!functions.items || functions.count != count || file->options->refuse_outdated)
		return;
	for (uint32_t i = 0; i < count; i++)
		documents[i]->function = functions.items[i];
}

static void pair_documents(MirFile *file)
{
	VECTOR(Document *) unnamed = {};

	for_each (document, &file->documents) {
		const Str name = read_function_name(file, document);

		if (name.size)
			document->function =
				ir_find_global(&file->module, name_quoted(&file->arena, name));
		else if (name.data)
			vector_push(&file->arena, &unnamed, document);
	}
	pair_unnamed(file, unnamed.items, unnamed.count);
}

static Document implied_document(MirFile *file, const IrGlobal *function)
{
	const Str name =
		is_unnamed(function) ? STR("") : name_unquoted(&file->arena, function->name);

	return (Document){ .kind = DOCUMENT_IMPLIED,
			   .text = function->prefix,
			   .name = { name, source_loc(file->source, function->prefix.data) },
			   .function = function };
}

/* If a document has no place of its own, the order stays, and the parser will say what is wrong. */
void follow_module(MirFile *file)
{
	const IrModule *module = &file->module;
	const Document **placed =
		ARENA_ARRAY(&file->arena, const Document *, module->globals.count);
	DocumentList ordered = {};

	pair_documents(file);
	for_each (document, &file->documents) {
		if (!document->function || placed[document->function - module->globals.items])
			return;
		placed[document->function - module->globals.items] = document;
	}
	for (uint32_t i = 0; i < module->globals.count; i++) {
		const IrGlobal *global = &module->globals.items[i];

		if (placed[i] || global->needs_code)
			vector_push(&file->arena, &ordered,
				    placed[i] ? *placed[i] : implied_document(file, global));
	}
	file->documents = ordered;
}
