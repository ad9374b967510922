/* mirreduce: shrinks a MIR file while it stays interesting.  man/mirreduce.1 is the reference. */
#include <errno.h>

#include "mir/support/process.h"
#include "mir/text/file.h"
#include "mir/text/target_flags.h"
#include "src/mirreduce/reduce.h"

/* As in mirrun, the RUN line names the target if neither the command line nor the IR does. */
static void take_target_from_run_line(Options *options, const Source *source)
{
	Diagnostics diagnostics = { .source = source, .colour = stderr_wants_colour() };
	MirFile *file = mir_file_open(&options->load, &diagnostics);

	buffer_release(&diagnostics.text);
	if (!file)
		return;
	if (target_flags_are_empty(&options->load.target) && !mir_file_names_target(file))
		target_flags_from_run_line(&options->load.target, &options->arena, &diagnostics);
	mir_file_close(file);
	options_check_target(options);
}

/* The value that all functions give the attribute; else empty. */
static Str common_attribute(const Specimen *input, Str name)
{
	const Str *common = nullptr;

	for_each (fn, &input->functions) {
		const Str *own = ir_attribute(&(*fn)->ir, name);

		if (!own || (common && !str_equal(*own, *common)))
			return STR("");
		common = own;
	}
	return common ? *common : STR("");
}

/* What only the embedded IR says of the target moves to the flags, so that the IR can go. */
static void take_target_from_ir(Options *options, const Specimen *input)
{
	TargetFlags *target = &options->load.target;
	const Str triple = input->file->module.triple;

	if (!target->triple.size && (triple.size || !target->architecture.size))
		target->triple = triple.size ? arena_copy(&options->arena, triple) : STR("amdgcn");
	if (!target->processor.size)
		target->processor =
			arena_copy(&options->arena, common_attribute(input, STR("target-cpu")));
}

static Str run_line(Options *options)
{
	Buffer line = {}, flags = {};

	put_text(&line, "# RUN: llc");
	put_flags(&flags, options);
	/* In a RUN line a lone % would start a substitution. */
	for (size_t i = 0; i < flags.size; i++)
		put_repeated(&line, flags.data[i], flags.data[i] == '%' ? 2 : 1);
	buffer_release(&flags);
	if (!options->names_passes)
		put_text(&line, " -run-pass=none");
	put_text(&line, options->lenient ? " -no-verify" : " -verify-machineinstrs");
	put_text(&line, " -o - %s | FileCheck %s\n");
	return arena_adopt(&options->arena, &line);
}

/* False after errors in the input. */
static bool read_input(Options *options, const Source *source, Draft *draft)
{
	Specimen input;

	take_target_from_run_line(options, source);

	const bool loaded = specimen_load(&input, options, source->name, source->text);

	diagnostics_flush(&input.diagnostics);
	if (loaded) {
		take_target_from_ir(options, &input);
		*draft = draft_of(&options->arena, &input, run_line(options));
	}
	specimen_release(&input);
	if (loaded && !draft->functions.count)
		give_up("%s has no machine function", source->name);
	return loaded;
}

int main(int count, char **arguments)
{
	Options options;
	Source source;
	Draft draft;

	options_read(&options, arguments + MIN(count, 1));
	if (!source_read(&source, options.input))
		give_up("cannot read %s: %s", options.input, strerror(errno));

	bool succeeded = read_input(&options, &source, &draft);

	interrupts_defer();
	succeeded = succeeded && reduce(&options, &draft, &source);
	source_release(&source);
	arena_release(&options.arena);
	interrupts_resume();
	return !succeeded;
}
