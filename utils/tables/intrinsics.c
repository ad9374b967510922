/* Intrinsics.  Each word after a name is a field of its IntrinsicInfo that is true. */
#include "utils/tables/compiler.h"

void compile_intrinsics(Compiler *compiler, const char *path)
{
	Names names = { .what = "intrinsic" };
	Buffer rows = {};
	Reader reader;

	reader_open(&reader, path);
	for (Str word; reader_next_record(&reader, &word);) {
		const uint32_t number = names_add(compiler, &names, reader_word(&reader));

		while (reader_next_word(&reader, &word))
			put_format(&rows, "[%u].%.*s = true,\n", number, STR_ARG(word));
	}
	emit_enumerator(compiler, "INTRINSIC", STR("COUNT"), names.names.count);
	emit_array(compiler, "IntrinsicInfo intrinsic_info[INTRINSIC_COUNT]", &rows);
	emit_name_index(compiler, "intrinsic", &names, false);
}
