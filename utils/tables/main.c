/* Compiles the files of facts in the order in which they refer to one another. */
#include <errno.h>

#include "mir/support/executable.h"
#include "mir/support/file.h"
#include "utils/tables/compiler.h"

/* The arguments.  Those after OPCODES are families. */
enum { HEADER = 1, SOURCE, PROCESSORS, REGISTERS, CLASSES, INTRINSICS, OPCODES };

const Executable this_executable = { "compile-tables", 1 };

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

static void save(const char *path, const Buffer *contents)
{
	const Str text = buffer_text(contents);

	if (!file_write(path, &text, 1))
		give_up("cannot write %s: %s", path, strerror(errno));
}

int main(int argc, char **argv)
{
	static Compiler compiler;

	if (argc <= OPCODES)
		give_up("expected HEADER SOURCE PROCESSORS REGISTERS CLASSES INTRINSICS OPCODES "
			"FAMILIES...");
	put_text(&compiler.header, "/* Written by utils/tables. */\nenum {\n");
	put_text(&compiler.source,
		 "/* Written by utils/tables. */\n#include \"mir/target/tables.h\"\n");
	compile_processors(&compiler, argv[PROCESSORS]);
	compile_registers(&compiler, argv[REGISTERS], argv[CLASSES]);
	compile_intrinsics(&compiler, argv[INTRINSICS]);
	compile_opcodes(&compiler, argv + OPCODES, (size_t)(argc - OPCODES));
	emit_strings(&compiler);
	put_text(&compiler.header, "};\n");
	save(argv[HEADER], &compiler.header);
	save(argv[SOURCE], &compiler.source);
	return 0;
}
