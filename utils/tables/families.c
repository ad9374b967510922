/* Sets and maps of opcodes, named by pattern.  mir/README.md describes the notation. */
#include <fnmatch.h>

#include "utils/tables/compiler.h"

typedef struct {
	Compiler *compiler;
	Opcodes *opcodes;
	Reader reader;
	Names relations;
	Buffer pairs, relation_starts;
	uint32_t pair_count;
} Families;

typedef VECTOR(uint32_t) OpcodeList;

/* A pattern that matches nothing is a misspelling, or a family that LLVM has renamed. */
static OpcodeList matches(Families *all, Str pattern)
{
	const StrList *names = &all->opcodes->names.names;
	const char *terminated = arena_copy(&all->compiler->arena, pattern).data;
	const Str fixed = { terminated, strcspn(terminated, "*?[@+!") };
	OpcodeList found = {};

	if (fixed.size == pattern.size)
		vector_push(&all->compiler->arena, &found,
			    reader_look_up(&all->reader, &all->opcodes->names, pattern));
	for (uint32_t opcode = 1; fixed.size < pattern.size && opcode < names->count; opcode++)
		if (str_starts_with(names->items[opcode], fixed) &&
		    fnmatch(terminated, names->items[opcode].data, FNM_EXTMATCH) == 0)
			vector_push(&all->compiler->arena, &found, opcode);
	if (!found.count)
		reader_fail(&all->reader, pattern, "no opcode matches");
	return found;
}

static void read_set(Families *all)
{
	const Str trait = reader_word(&all->reader);

	for (Str pattern; reader_next_word(&all->reader, &pattern);) {
		const OpcodeList members = matches(all, pattern);

		for_each (opcode, &members)
			add_trait(all->compiler, all->opcodes, &all->opcodes->facts.items[*opcode],
				  trait);
	}
}

/* The opcode that `to` names once its star stands for what the star of `from` matched, or 0. */
static uint32_t substituted(Families *all, Str from, Str to, Str name)
{
	Str from_tail = from, to_tail = to;
	const Str from_head = str_split(&from_tail, '*'), to_head = str_split(&to_tail, '*');

	if (to_head.size == to.size)
		return reader_look_up(&all->reader, &all->opcodes->names, to);

	const Str middle = str_between(name.data + from_head.size, str_end(name) - from_tail.size);
	const Str result = arena_format(&all->compiler->arena, "%.*s%.*s%.*s", STR_ARG(to_head),
					STR_ARG(middle), STR_ARG(to_tail));
	const uint32_t *opcode = map_find(&all->opcodes->names.numbers, result);

	return opcode ? *opcode : 0;
}

/* The first pair that gives an opcode a partner decides. */
static void read_map(Families *all)
{
	const StrList *names = &all->opcodes->names.names;
	uint16_t *partners = ARENA_ARRAY(&all->compiler->arena, uint16_t, names->count);

	names_add(all->compiler, &all->relations, reader_word(&all->reader));
	for (Str from; reader_next_word(&all->reader, &from);) {
		const Str to = reader_word(&all->reader);
		const OpcodeList sources = matches(all, from);

		for_each (opcode, &sources)
			if (!partners[*opcode])
				partners[*opcode] =
					(uint16_t)substituted(all, from, to, names->items[*opcode]);
	}
	for (uint32_t opcode = 1; opcode < names->count; opcode++)
		if (partners[opcode]) {
			put_format(&all->pairs, "{%u,%u},\n", opcode, partners[opcode]);
			all->pair_count++;
		}
	put_format(&all->relation_starts, "%u,", all->pair_count);
}

void compile_families(Compiler *compiler, Opcodes *opcodes, char *const *paths, size_t path_count)
{
	Families all = { .compiler = compiler, .opcodes = opcodes, .relations.what = "relation" };

	put_text(&all.relation_starts, "0,");
	for (size_t i = 0; i < path_count; i++) {
		reader_open(&all.reader, paths[i]);
		for (Str keyword; reader_next_record(&all.reader, &keyword);) {
			if (str_equal(keyword, STR("set")))
				read_set(&all);
			else if (str_equal(keyword, STR("map")))
				read_map(&all);
			else
				reader_fail(&all.reader, keyword, "expected 'set' or 'map'");
		}
	}
	emit_enumerators(compiler, "RELATION", &all.relations);
	emit_array(compiler, "OpcodePair relation_pairs[]", &all.pairs);
	emit_array(compiler, "uint32_t relation_starts[]", &all.relation_starts);
}
