/* Compiles the files of facts in the order in which they refer to one another. */
#include <errno.h>
#include <stdio.h>

#include "mir/support/file.h"
#include "utils/tables/compiler.h"

/* The arguments.  Those after OPCODES are families. */
enum { HEADER = 1, SOURCE, PROCESSORS, REGISTERS, CLASSES, INTRINSICS, OPCODES };

static void emit_strings(Compiler *compiler)
{
	enum { STRING_LINE = 100 };

	put_text(&compiler->source, "const char name_text[] =\n");
	for (Str rest = buffer_text(&compiler->strings); rest.size;) {
		const Str line = { rest.data, MIN(rest.size, STRING_LINE) };

		put_format(&compiler->source, "\"%.*s\"\n", STR_ARG(line));
		rest = str_drop(rest, line.size);
	}
	put_text(&compiler->source, ";\n");
}

static bool save(const char *path, const Buffer *contents)
{
	const Str text = buffer_text(contents);

	if (file_write(path, &text, 1))
		return true;
	fprintf(stderr, "%s: %s\n", path, strerror(errno));
	return false;
}

int main(int argc, char **argv)
{
	static Compiler compiler;

	if (argc <= OPCODES) {
		fputs("usage: compile-tables HEADER SOURCE PROCESSORS REGISTERS CLASSES INTRINSICS "
		      "OPCODES FAMILIES...\n",
		      stderr);
		return 1;
	}
	put_text(&compiler.header, "/* Written by utils/tables. */\nenum {\n");
	put_text(&compiler.source,
		 "/* Written by utils/tables. */\n#include \"mir/target/tables.h\"\n");
	compile_processors(&compiler, argv[PROCESSORS]);
	compile_registers(&compiler, argv[REGISTERS], argv[CLASSES]);
	compile_intrinsics(&compiler, argv[INTRINSICS]);
	compile_opcodes(&compiler, argv + OPCODES, (size_t)(argc - OPCODES));
	emit_strings(&compiler);
	put_text(&compiler.header, "};\n");
	return !(save(argv[HEADER], &compiler.header) && save(argv[SOURCE], &compiler.source));
}
