/* The first document, which holds the LLVM IR. */
#include "mir/text/file.h"
#include "mir/text/print.h"
#include "mir/text/syntax/names.h"

static const char data_layout[] =
	"e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-"
	"p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-"
	"v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";

/* A test's own "; CHECK: ..." must not come back in the output, where it would match itself. */
static bool is_test_directive(Str line)
{
	line = str_trim(line);
	if (!str_consume(&line, STR(";")))
		return false;

	const size_t lead = strspn(line.data, "; \t");
	const size_t prefix = strspn(line.data + lead, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");

	return prefix && line.data[lead + prefix] == ':';
}

/*
 * YAML takes the margin from the first line, so a line with fewer spaces is padded.  Comments that
 * are not indented, and RUN and CHECK lines, are left out.
 */
static void print_embedded(Buffer *out, Str rest)
{
	const char *kept = rest.data;
	size_t margin = 0;

	while (rest.size) {
		const Str line = str_split(&rest, '\n');
		const size_t spaces = strspn(line.data, " ");

		if (spaces == line.size)
			continue;
		if (is_blank(line.data[0]) ? is_test_directive(line)
					   : line.data[0] == '#' || line.data[0] == ';') {
			put_str(out, str_between(kept, line.data));
			kept = rest.data;
			continue;
		}
		if (!margin)
			margin = spaces ? spaces : 2;
		if (spaces < margin) {
			put_str(out, str_between(kept, line.data));
			put_repeated(out, ' ', margin - spaces);
			kept = line.data;
		}
	}
	put_str(out, str_between(kept, rest.data));
}

static void print_revised_module(Buffer *out, const MirFile *file)
{
	Buffer revised = {};

	if (file->revisions.count)
		put_revised(&revised, file->source, file->module_text, &file->revisions);
	print_embedded(out, revised.size ? buffer_text(&revised) : file->module_text);
	buffer_release(&revised);
}

/* Gives the operating system its place, which is the third, and names the parts left empty. */
static void print_triple(Buffer *out, Str triple)
{
	put_text(out, "  target triple = \"");
	for (unsigned place = 0, more = true; more; place++) {
		const char *end = str_end(triple);
		const Str part = str_split(&triple, '-');

		more = str_end(part) != end;
		if (place)
			put_char(out, '-');
		if (place == 1 &&
		    triple_operating_system(str_between(part.data - 1, str_end(part))))
			put_text(out, "unknown-");
		put_str(out, part.size ? part : STR("unknown"));
	}
	put_text(out, "\"\n");
}

static void print_stub_attributes(Buffer *out, const TargetFlags *flags)
{
	put_text(out, "  \n  attributes #0 = {");
	if (flags->processor.size)
		put_format(out, " \"target-cpu\"=\"%.*s\"", STR_ARG(flags->processor));
	if (flags->features.size)
		put_format(out, " \"target-features\"=\"%.*s\"", STR_ARG(flags->features));
	put_text(out, " }\n");
}

static void print_stub(Buffer *out, const MirFile *file)
{
	const TargetFlags *flags = &file->options->target;
	const bool has_attributes = flags->processor.size || flags->features.size;
	Arena arena = {};
	const Str path = name_escaped(&arena, str_of(file->source->name));

	put_format(out, "  ; ModuleID = '%.*s'\n  source_filename = \"%.*s\"\n", STR_ARG(path),
		   STR_ARG(path));
	put_format(out, "  target datalayout = \"%s\"\n", data_layout);
	if (flags->triple.size)
		print_triple(out, flags->triple);
	for_each (name, &file->externals)
		put_format(out, "  @%.*s = external global i8\n", STR_ARG(*name));
	for_each (document, &file->documents) {
		put_text(out, "  \n  define void @");
		put_str(out, name_quoted(&arena, document->name.text));
		put_text(out, has_attributes ? "() #0" : "()");
		put_text(out, " {\n  entry:\n    unreachable\n  }\n");
	}
	if (has_attributes && file->documents.count)
		print_stub_attributes(out, flags);
	arena_release(&arena);
}

void print_module(Buffer *out, const MirFile *file)
{
	buffer_reserve(out, file->module_text.size + 16);
	put_text(out, "--- |\n");
	if (file->has_module)
		print_revised_module(out, file);
	else
		print_stub(out, file);
	put_text(out, "...\n");
}

void print_upgraded(Buffer *out, const MirFile *file)
{
	put_revised(out, file->source, file->source->text, &file->revisions);
}
