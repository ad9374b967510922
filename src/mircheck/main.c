/* mircheck: holds a program's output to the directives in a check file, as FileCheck does. */
#include <errno.h>

#include "mir/support/file.h"
#include "src/mircheck/blanks.h"
#include "src/mircheck/dump.h"
#include "src/mircheck/verify.h"

/* Returns the text to match, which unlike the source's ends in a newline only if the input does. */
static Str read_input(Source *source, const Options *options)
{
	const char *name = strcmp(options->input_path, "-") == 0 ? "<stdin>" : options->input_path;
	Buffer contents = {};

	if (!file_read(options->input_path, &contents))
		give_up("cannot read %s: %s", name, strerror(errno));
	if (!contents.size && !options->allow_empty) {
		buffer_release(&contents);
		give_up("%s is empty; -allow-empty accepts that", name);
	}
	if (!options->strict_whitespace)
		contents.size = squeeze_blanks(contents.data, contents.size);

	const bool newline_added = contents.size && contents.data[contents.size - 1] != '\n';

	source_adopt(source, name, contents);
	return (Str){ source->text.data, source->text.size - newline_added };
}

static bool check(Arena *arena, const Options *options)
{
	CheckFile file = {};
	Source input;

	check_file_read(&file, arena, options);

	Report report = { .arena = arena,
			  .options = options,
			  .input = read_input(&input, options),
			  .about_input = { .source = &input, .colour = options->colour } };
	const bool passed = verify(&file, &report);

	if (options->dump == DUMP_ALWAYS || (options->dump == DUMP_FAIL && !passed))
		dump_input(&report);
	source_release(&input);
	check_file_release(&file);
	return passed;
}

int main(int count, char **arguments)
{
	Arena arena = {};
	const Options options = options_read(&arena, arguments + (count > 0));
	bool passed = true;

	if (options.dump == DUMP_HELP)
		dump_print_legend();
	else
		passed = check(&arena, &options);
	arena_release(&arena);
	return passed ? STATUS_MATCHED : STATUS_MISMATCHED;
}
