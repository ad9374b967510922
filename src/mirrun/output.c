#include "src/mirrun/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mir/support/file.h"
#include "mir/text/print.h"
#include "src/mirrun/graph.h"
#include "src/mirrun/report/report.h"

static const char side_options[SIDE_FILE_COUNT][12] = {
	[SIDE_REMARKS] = "-remarks",
	[SIDE_REPORT] = "-report",
	[SIDE_GRAPH] = "-dot-cfg",
};

static void write_pieces(const char *path, const Str *pieces, size_t count)
{
	if (!file_write(path, pieces, count))
		give_up("cannot write %s: %s", strcmp(path, "-") == 0 ? "to stdout" : path,
			strerror(errno));
}

void write_mir(const Job *job, Results *results, const char *path)
{
	Str *pieces = ARENA_ARRAY(&results->arena, Str, results->count + 1);
	Buffer module = {};

	if (job->options->load.consents)
		print_upgraded(&module, job->file);
	else
		print_module(&module, job->file);
	pieces[0] = buffer_text(&module);
	for (size_t i = 0; i < results->count; i++)
		pieces[i + 1] = buffer_text(&results->tasks[i].output);
	write_pieces(path, pieces, results->count + 1);
	buffer_release(&module);
}

static void write_side_file(const char *path, SideFile side, Results *results)
{
	const Str frames[SIDE_FILE_COUNT][2] = {
		[SIDE_REMARKS] = { STR(""), STR("") },
		[SIDE_REPORT] = { report_opening(&results->arena),
				  report_closing(&results->arena) },
		[SIDE_GRAPH] = { STR(GRAPH_OPENING), STR(GRAPH_CLOSING) },
	};
	const size_t count = results->count + 2;
	Str *pieces = ARENA_ARRAY(&results->arena, Str, count);

	pieces[0] = frames[side][0];
	for (size_t i = 0; i < results->count; i++)
		pieces[i + 1] = buffer_text(&results->tasks[i].side_outputs[side]);
	pieces[count - 1] = frames[side][1];
	if (*path)
		write_pieces(path, pieces, count);
	else
		for (size_t i = 0; i < count; i++)
			descriptor_write(STDERR_FILENO, pieces[i]);
}

void write_side_files(const Job *job, Results *results)
{
	for (SideFile side = 0; side < SIDE_FILE_COUNT; side++)
		if (job->options->watch.paths[side])
			write_side_file(job->options->watch.paths[side], side, results);
}

/* Streams and devices can be shared. */
static bool is_same_file(const char *path, const char *other)
{
	struct stat a, b;

	if (!other || !*path || strcmp(path, "-") == 0)
		return false;
	if (stat(path, &a) != 0 || stat(other, &b) != 0)
		return strcmp(path, other) == 0;
	return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void check_side_files(const Options *options)
{
	const char *const *paths = options->watch.paths;

	for (SideFile side = 0; side < SIDE_FILE_COUNT; side++) {
		if (!paths[side])
			continue;

		bool clashes = is_same_file(paths[side], options->input) ||
			       is_same_file(paths[side], options->output) ||
			       is_same_file(paths[side], options->validate_against);

		for (SideFile other = 0; other < side; other++)
			clashes |= is_same_file(paths[side], paths[other]);
		if (clashes)
			give_up("%s would replace %s, which this run also reads or writes",
				side_options[side], paths[side]);
	}
}
