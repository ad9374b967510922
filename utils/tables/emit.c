/* Writes enumerators, arrays and hashed name lists as C. */
#include <ctype.h>
#include <inttypes.h>

#include "utils/tables/compiler.h"

uint32_t names_add(Compiler *compiler, Names *names, Str name)
{
	*map_slot(&compiler->arena, &names->numbers, name) = names->names.count;
	vector_push(&compiler->arena, &names->names, name);
	return names->names.count - 1;
}

Names names_new(Compiler *compiler, const char *what)
{
	Names names = { .what = what };

	names_add(compiler, &names, STR(""));
	return names;
}

uint32_t pool_add(Compiler *compiler, Pool *pool, Str row, uint32_t length)
{
	const uint32_t *known = map_find(&pool->known, row);
	const uint32_t start = pool->length;

	if (known)
		return *known;
	*map_slot(&compiler->arena, &pool->known, arena_copy(&compiler->arena, row)) = start;
	put_format(&pool->text, "%.*s\n", STR_ARG(row));
	pool->length += length;
	return start;
}

void emit_enumerator(Compiler *compiler, const char *prefix, Str name, uint32_t number)
{
	put_format(&compiler->header, "\t%s_", prefix);
	for (size_t i = 0; i < name.size; i++)
		put_char(&compiler->header, name.data[i] == '-' ? '_' : name.data[i]);
	put_format(&compiler->header, " = %u,\n", number);
}

void emit_enumerators(Compiler *compiler, const char *prefix, const Names *names)
{
	for (uint32_t i = 0; i < names->names.count; i++)
		if (names->names.items[i].size)
			emit_enumerator(compiler, prefix, names->names.items[i], i);
	emit_enumerator(compiler, prefix, STR("COUNT"), names->names.count);
}

void emit_array(Compiler *compiler, const char *declaration, Buffer *rows)
{
	put_format(&compiler->source, "const %s = {\n%.*s\n};\n", declaration,
		   STR_ARG(buffer_text(rows)));
	buffer_release(rows);
}

void put_words(Buffer *out, const uint64_t *words, size_t count)
{
	while (count > 1 && !words[count - 1])
		count--;
	put_char(out, '{');
	for (size_t i = 0; i < count; i++)
		put_format(out, "0x%" PRIx64 ",", words[i]);
	put_char(out, '}');
}

/* Adds the name to the string pool and returns the stored spelling. */
static Str store_name(Compiler *compiler, Str name, bool lower_case)
{
	char *stored = buffer_reserve(&compiler->strings, name.size);

	for (size_t i = 0; i < name.size; i++)
		stored[i] = lower_case ? (char)tolower(name.data[i]) : name.data[i];
	compiler->strings.size += name.size;
	return (Str){ stored, name.size };
}

/* Open addressing at most half full; a slot holds a name's number plus one. */
void emit_name_index(Compiler *compiler, const char *table, const Names *names, bool lower_case)
{
	Arena *arena = &compiler->arena;
	Buffer rows = {};
	uint32_t capacity = 2;

	while (capacity < 2 * names->names.count)
		capacity *= 2;

	uint32_t *slots = ARENA_ARRAY(arena, uint32_t, capacity);

	for (uint32_t i = 0; i < names->names.count; i++) {
		put_format(&rows, "{%zu,%zu},\n", compiler->strings.size,
			   names->names.items[i].size);

		const Str name = store_name(compiler, names->names.items[i], lower_case);
		uint32_t at = str_hash(name) % capacity;

		while (slots[at])
			at = (at + 1) % capacity;
		slots[at] = name.size ? i + 1 : 0;
	}
	emit_array(compiler, arena_format(arena, "Name %s_names[]", table).data, &rows);
	for (uint32_t i = 0; i < capacity; i++)
		put_format(&rows, "%u,%s", slots[i], i % 32 == 31 ? "\n" : "");
	emit_array(compiler, arena_format(arena, "uint16_t %s_slots[]", table).data, &rows);
	put_format(&compiler->header, "\t%s_slot_count = %u,\n", table, capacity);
}
