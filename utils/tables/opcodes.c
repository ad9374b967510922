/* Opcodes: their operands, implicit registers and traits. */
#include "mir/support/bitset.h"
#include "utils/tables/compiler.h"

typedef struct {
	uint32_t name;
	Str initializer;
} OperandFacts;

typedef struct {
	Compiler *compiler;
	Reader reader;
	Opcodes opcodes;
	Names operand_names, types;
	VECTOR(OperandFacts) operands;
	VECTOR(OpcodeFacts) properties;
	Pool operand_pool, implicit_pool;
	Buffer signature_rows;
} Description;

void add_trait(Compiler *compiler, Opcodes *opcodes, OpcodeFacts *facts, Str trait)
{
	const uint32_t *known = map_find(&opcodes->traits.numbers, trait);
	const uint32_t bit = known ? *known : names_add(compiler, &opcodes->traits, trait);

	assert(bit < MAX_TRAITS);
	bitset_add(facts->traits, bit);
}

static void read_operand(Description *all)
{
	Reader *reader = &all->reader;
	Arena *arena = &all->compiler->arena;
	const uint32_t name = reader_name(reader, &all->operand_names);
	const uint32_t type = reader_name(reader, &all->types);
	const Str tie = reader_word(reader), early_clobber = reader_word(reader);
	const Str tied_to = str_equal(tie, STR("-")) ? STR("-1") : tie;
	Buffer text = {};

	put_text(&text, "{{");
	while (str_trim(reader->words).size)
		put_format(&text, "%u,", reader_name(reader, &all->compiler->classes));
	put_format(&text, "},%u,%u,%.*s,%.*s},", name, type, STR_ARG(tied_to),
		   STR_ARG(early_clobber));
	vector_push(arena, &all->operands, (OperandFacts){ name, arena_adopt(arena, &text) });
}

/* The next word of a list that ends at ";" or with the record. */
static bool next_listed(Reader *reader, Str *word)
{
	return reader_next_word(reader, word) && !str_equal(*word, STR(";"));
}

static uint32_t read_implicit_registers(Description *all, Buffer *row)
{
	uint32_t count = 0;

	for (Str word; next_listed(&all->reader, &word); count++)
		put_format(row, "%u,",
			   reader_look_up(&all->reader, &all->compiler->registers, word));
	return count;
}

static void read_signature(Description *all)
{
	const uint32_t defs = (uint32_t)reader_number(&all->reader);
	Buffer operands = {}, implicit = {};
	uint32_t count = 0;

	put_text(&all->signature_rows, "{.position={[0]=0,");
	for (Str word; next_listed(&all->reader, &word);) {
		uint64_t number;

		if (!str_to_unsigned(word, &number) || number >= all->operands.count)
			reader_fail(&all->reader, word, "unknown operand");
		put_str(&operands, all->operands.items[number].initializer);
		count++;
		if (all->operands.items[number].name)
			put_format(&all->signature_rows, "[%u]=%u,",
				   all->operands.items[number].name, count);
	}

	const uint32_t implicit_defs = read_implicit_registers(all, &implicit);
	const uint32_t implicit_uses = read_implicit_registers(all, &implicit);

	put_format(&all->signature_rows,
		   "},.operands=%u,.implicit=%u,.operand_count=%u,.def_count=%u,"
		   ".implicit_def_count=%u,.implicit_use_count=%u},\n",
		   pool_add(all->compiler, &all->operand_pool, buffer_text(&operands), count),
		   pool_add(all->compiler, &all->implicit_pool, buffer_text(&implicit),
			    implicit_defs + implicit_uses),
		   count, defs, implicit_defs, implicit_uses);
	buffer_release(&operands);
	buffer_release(&implicit);
}

static void read_properties(Description *all)
{
	OpcodeFacts facts = { .size = (uint32_t)reader_number(&all->reader) };

	facts.image_arguments = (uint32_t)reader_number(&all->reader);
	for (Str trait; reader_next_word(&all->reader, &trait);)
		add_trait(all->compiler, &all->opcodes, &facts, trait);
	vector_push(&all->compiler->arena, &all->properties, facts);
}

static void read_opcode(Description *all)
{
	const Str name = reader_word(&all->reader);
	const uint32_t signature = (uint32_t)reader_number(&all->reader);
	const uint64_t properties = reader_number(&all->reader);

	if (properties >= all->properties.count)
		reader_fail(&all->reader, name, "its properties are not defined");

	OpcodeFacts facts = all->properties.items[properties];

	facts.signature = signature;
	names_add(all->compiler, &all->opcodes.names, arena_copy(&all->compiler->arena, name));
	vector_push(&all->compiler->arena, &all->opcodes.facts, facts);
}

/* These records state their own number only so that a person can find them. */
static void read_numbered(Description *all, Str keyword)
{
	reader_number(&all->reader);
	if (str_equal(keyword, STR("operand")))
		read_operand(all);
	else if (str_equal(keyword, STR("signature")))
		read_signature(all);
	else
		read_properties(all);
}

static void read_file(Description *all, const char *path)
{
	reader_open(&all->reader, path);
	for (Str keyword; reader_next_record(&all->reader, &keyword);) {
		if (str_equal(keyword, STR("op")))
			read_opcode(all);
		else if (str_equal(keyword, STR("name")))
			names_add(all->compiler, &all->operand_names, reader_word(&all->reader));
		else if (str_equal(keyword, STR("type")))
			names_add(all->compiler, &all->types, reader_word(&all->reader));
		else
			read_numbered(all, keyword);
	}
}

/* Only pseudo opcodes get enumerators: passes name no others, and the header stays quick. */
static void emit_opcodes(Description *all)
{
	const Opcodes *opcodes = &all->opcodes;
	const uint32_t pseudo = reader_look_up(&all->reader, &opcodes->traits, STR("pseudo"));
	Buffer rows = {}, row = {};
	Pool properties = {};

	for (uint32_t opcode = 1; opcode < opcodes->facts.count; opcode++) {
		const OpcodeFacts *facts = &opcodes->facts.items[opcode];

		row.size = 0;
		put_char(&row, '{');
		put_words(&row, facts->traits, COUNT_OF(facts->traits));
		put_format(&row, ",%u,%u},", facts->size, facts->image_arguments);
		put_format(&rows, "%s{%u,%u},\n", opcode == 1 ? "{0,0},\n" : "", facts->signature,
			   pool_add(all->compiler, &properties, buffer_text(&row), 1));
		if (bitset_has(facts->traits, pseudo))
			emit_enumerator(all->compiler, "OP", opcodes->names.names.items[opcode],
					opcode);
	}
	buffer_release(&row);
	emit_enumerator(all->compiler, "OPCODE", STR("COUNT"), opcodes->facts.count);
	emit_array(all->compiler, "OpcodeInfo opcode_info[]", &rows);
	emit_array(all->compiler, "OpcodeProperties opcode_properties[]", &properties.text);
}

void compile_opcodes(Compiler *compiler, char *const *paths, size_t path_count)
{
	Description all = {
		.compiler = compiler,
		.opcodes = { .names = names_new(compiler, "opcode"), .traits.what = "trait" },
		.operand_names = names_new(compiler, "operand name"),
		.types.what = "operand type",
	};

	vector_push(&compiler->arena, &all.opcodes.facts, (OpcodeFacts){});
	read_file(&all, paths[0]);
	compile_families(compiler, &all.opcodes, paths + 1, path_count - 1);

	emit_opcodes(&all);
	emit_enumerators(compiler, "TRAIT", &all.opcodes.traits);
	emit_enumerators(compiler, "NAME", &all.operand_names);
	emit_enumerators(compiler, "TYPE", &all.types);
	emit_name_index(compiler, "opcode", &all.opcodes.names, false);
	emit_name_index(compiler, "operand", &all.operand_names, false);
	emit_array(compiler, "Signature opcode_signatures[]", &all.signature_rows);
	emit_array(compiler, "OperandInfo operand_info[]", &all.operand_pool.text);
	emit_array(compiler, "uint16_t implicit_registers[]", &all.implicit_pool.text);
}
