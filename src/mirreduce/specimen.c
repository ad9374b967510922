#include "src/mirreduce/specimen.h"

#include "mir/verify/verify.h"

bool specimen_load(Specimen *specimen, const Options *options, const char *name, Str text)
{
	Diagnostics *diagnostics = &specimen->diagnostics;

	*specimen = (Specimen){ .diagnostics = { .source = &specimen->source,
						 .colour = stderr_wants_colour() } };
	source_from_text(&specimen->source, name, text);
	specimen->file = mir_file_open(&options->load, diagnostics);
	if (!specimen->file)
		return false;
	for (size_t i = 0; i < mir_file_function_count(specimen->file); i++) {
		Function *fn = mir_file_parse_function(specimen->file, i, diagnostics);

		if (!fn)
			continue;
		vector_push(&specimen->arena, &specimen->functions, fn);
		verify_function(fn, (VerifyOptions){ .lenient = options->lenient }, diagnostics);
	}
	return mir_file_finish(specimen->file, diagnostics) && !diagnostics->error_count;
}

void specimen_release(Specimen *specimen)
{
	for_each (fn, &specimen->functions)
		function_destroy(*fn);
	if (specimen->file)
		mir_file_close(specimen->file);
	buffer_release(&specimen->diagnostics.text);
	source_release(&specimen->source);
	arena_release(&specimen->arena);
}

const Function *specimen_function(const Specimen *specimen, Str name)
{
	for_each (fn, &specimen->functions)
		if (str_equal((*fn)->name, name))
			return *fn;
	return nullptr;
}
