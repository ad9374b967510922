/* Registers, subregister indices, masks and classes. */
#include <inttypes.h>

#include "mir/support/bitset.h"
#include "utils/tables/compiler.h"

/* Wider tuples get no enumerator, which keeps the header quick to compile. */
enum { WIDEST_ENUMERATED = 4, MAX_CLASSES = 1024, MAX_HALVES = 1 << 16 };

typedef struct {
	uint32_t start, halves, base_class;
	bool constant;
} Placed;

typedef struct {
	Compiler *compiler;
	Reader reader;
	VECTOR(Placed) placed;
	Names subregisters, masks;
	Buffer subregister_rows, extent_rows, mask_rows, class_rows;
	Pool class_sets, by_index;
	VECTOR(uint32_t) listed_sets; /* from the file's set numbers to the pool's */
} Registers;

static void add_register(Registers *all, Str name, uint32_t width, uint32_t start, uint32_t halves)
{
	const uint32_t number = names_add(all->compiler, &all->compiler->registers, name);

	vector_push(&all->compiler->arena, &all->placed, (Placed){ start, halves, 0, false });
	if (width <= WIDEST_ENUMERATED)
		emit_enumerator(all->compiler, "REG", name, number);
}

static void read_register(Registers *all)
{
	const Str name = reader_word(&all->reader);
	const uint32_t start = (uint32_t)reader_number(&all->reader);

	add_register(all, name, 1, start, (uint32_t)reader_number(&all->reader));
}

static void read_register_run(Registers *all)
{
	enum { WIDTH, FIRST, STEP, COUNT, START, HALVES, FIELD_COUNT };
	const Str prefix = reader_word(&all->reader), suffix = reader_word(&all->reader);
	uint32_t field[FIELD_COUNT];
	Buffer name = {};

	for (size_t i = 0; i < FIELD_COUNT; i++)
		field[i] = (uint32_t)reader_number(&all->reader);
	for (uint32_t offset = 0; offset < field[COUNT] * field[STEP]; offset += field[STEP]) {
		name.size = 0;
		for (uint32_t part = 0; part < field[WIDTH]; part++)
			put_format(&name, "%s%.*s%u", part ? "_" : "", STR_ARG(prefix),
				   field[FIRST] + offset + part);
		if (!str_equal(suffix, STR("-")))
			put_str(&name, suffix);
		add_register(all, arena_copy(&all->compiler->arena, buffer_text(&name)),
			     field[WIDTH], field[START] + 2 * offset, field[HALVES]);
	}
	buffer_release(&name);
}

/* Reads a list of registers, and appends the RunList that stands for it. */
static void read_run_list(Registers *all, Buffer *out)
{
	Str list = reader_word(&all->reader);
	Buffer row = {};
	uint32_t count = 0;

	for (NumberRun run; next_run(&all->reader, &list, &run); count++)
		put_format(&row, "{%u,%u,%u},", run.first, run.last, run.step);
	put_format(out, "{%u,%u},",
		   pool_add(all->compiler, &all->compiler->runs, buffer_text(&row), count), count);
	buffer_release(&row);
}

typedef VECTOR(uint32_t) NumberList;

static NumberList read_numbers(Registers *all)
{
	Str list = reader_word(&all->reader);
	NumberList numbers = {};

	for (NumberRun run; next_run(&all->reader, &list, &run);)
		for (uint32_t number = run.first; number <= run.last; number += run.step)
			vector_push(&all->compiler->arena, &numbers, number);
	return numbers;
}

static void read_constants(Registers *all)
{
	const NumberList registers = read_numbers(all);

	for_each (reg, &registers)
		all->placed.items[*reg].constant = true;
}

static void read_mask(Registers *all)
{
	names_add(all->compiler, &all->masks, reader_word(&all->reader));
	read_run_list(all, &all->mask_rows);
}

static void read_subregister(Registers *all)
{
	const uint32_t index =
		names_add(all->compiler, &all->subregisters, reader_word(&all->reader));
	const uint32_t offset = (uint32_t)reader_number(&all->reader);
	const uint32_t size = (uint32_t)reader_number(&all->reader);

	put_format(&all->subregister_rows, "[%u]={0x%" PRIx64 ",%u,%u},\n", index,
		   reader_number(&all->reader), offset, size);
	put_format(&all->extent_rows, "[%u][%u]=%u,\n", offset / 16, size / 16, index);
}

/* The file counts classes from 0; the tables keep 0 for "no class". */
static uint32_t read_class_set(Registers *all)
{
	const NumberList classes = read_numbers(all);
	uint64_t words[BITSET_WORDS(MAX_CLASSES)] = {};
	Buffer row = {};

	for_each (number, &classes)
		bitset_add(words, *number + 1);
	put_words(&row, words, COUNT_OF(words));
	put_char(&row, ',');

	const uint32_t set = pool_add(all->compiler, &all->class_sets, buffer_text(&row), 1);

	buffer_release(&row);
	return set;
}

/* Closes the row of the class before, and leaves its own open for the records that follow. */
static void read_class(Registers *all)
{
	enum { BITS, ALIGNMENT_AND_BANKS, ALLOCATABLE, DISJOINT, COVERED, LANES, PLAIN_FIELDS };
	const uint32_t number =
		names_add(all->compiler, &all->compiler->classes, reader_word(&all->reader));
	uint64_t field[PLAIN_FIELDS];

	assert(number < MAX_CLASSES);
	for (size_t i = 0; i < PLAIN_FIELDS; i++)
		field[i] = reader_number(&all->reader);
	put_format(&all->class_rows,
		   "},\n{.bits=%" PRIu64 ",.alignment=%" PRIu64 ",.banks=%" PRIu64
		   ",.allocatable=%" PRIu64 ",.has_disjoint_parts=%" PRIu64
		   ",.covered_by_parts=%" PRIu64 ",.lanes=0x%" PRIx64 ",.members=",
		   field[BITS], field[ALIGNMENT_AND_BANKS] & 3, field[ALIGNMENT_AND_BANKS] >> 2,
		   field[ALLOCATABLE], field[DISJOINT], field[COVERED], field[LANES]);
	read_run_list(all, &all->class_rows);
	put_format(&all->class_rows, ".subclasses=%u,", read_class_set(all));

	const NumberList based = read_numbers(all);

	for_each (reg, &based)
		all->placed.items[*reg].base_class = number;
}

/* A row with a value for each subregister index, kept in the current class's field `field`. */
static void read_by_index(Registers *all, Str field)
{
	const bool holds_sets = str_equal(field, STR("held"));
	uint32_t *values =
		ARENA_ARRAY(&all->compiler->arena, uint32_t, all->subregisters.names.count);
	uint32_t end = 0;
	Buffer row = {};

	while (str_trim(all->reader.words).size) {
		const uint32_t value = (uint32_t)reader_number(&all->reader);
		const NumberList indices = read_numbers(all);

		for_each (index, &indices) {
			values[*index] = holds_sets ? all->listed_sets.items[value] : value + 1;
			end = MAX(end, *index + 1);
		}
	}
	put_char(&row, '{');
	for (uint32_t i = 0; i < end; i++)
		put_format(&row, "%u,", values[i]);
	put_text(&row, "},");
	put_format(&all->class_rows, ".%.*s=%u,", STR_ARG(field),
		   pool_add(all->compiler, &all->by_index, buffer_text(&row), 1));
	buffer_release(&row);
}

static void read_listed_set(Registers *all)
{
	reader_number(&all->reader);

	const uint32_t set = read_class_set(all);

	vector_push(&all->compiler->arena, &all->listed_sets, set);
}

static void read_file(Registers *all, const char *path)
{
	static const struct {
		const char *keyword;
		void (*read)(Registers *);
	} records[] = {
		{ "register", read_register },	     { "registers", read_register_run },
		{ "constant", read_constants },	     { "mask", read_mask },
		{ "subregister", read_subregister }, { "class", read_class },
		{ "classes", read_listed_set },
	};

	reader_open(&all->reader, path);
	for (Str keyword; reader_next_record(&all->reader, &keyword);) {
		size_t kind = 0;

		while (kind < COUNT_OF(records) &&
		       !str_equal(keyword, str_of(records[kind].keyword)))
			kind++;
		if (kind < COUNT_OF(records))
			records[kind].read(all);
		else
			read_by_index(all, keyword);
	}
}

/* Registers that start at the same half are chained, so that one can be found by its extent. */
static void emit_placement(Registers *all)
{
	uint32_t *latest = ARENA_ARRAY(&all->compiler->arena, uint32_t, MAX_HALVES);
	uint32_t end = 0;
	Buffer rows = {};

	for (uint32_t reg = 0; reg < all->placed.count; reg++) {
		const Placed *placed = &all->placed.items[reg];

		put_format(&rows, "{%u,%u,%u,%u,%d},\n", placed->start, placed->base_class,
			   latest[placed->start], placed->halves, placed->constant);
		latest[placed->start] = reg;
		end = MAX(end, placed->start + placed->halves);
	}
	emit_array(all->compiler, "RegisterInfo register_info[]", &rows);
	for (uint32_t half = 0; half < end; half++)
		put_format(&rows, "%u,\n", latest[half]);
	emit_array(all->compiler, "uint16_t register_starting_at[]", &rows);
	emit_enumerator(all->compiler, "HALF", STR("COUNT"), end);
}

static void emit_names(Registers *all)
{
	Compiler *compiler = all->compiler;

	emit_enumerator(compiler, "REG", STR("COUNT"), all->placed.count);
	emit_enumerators(compiler, "SUB", &all->subregisters);
	emit_enumerators(compiler, "MASK", &all->masks);
	emit_enumerators(compiler, "CLASS", &compiler->classes);
	emit_name_index(compiler, "register", &compiler->registers, true);
	emit_name_index(compiler, "subregister", &all->subregisters, false);
	emit_name_index(compiler, "mask", &all->masks, true);
	emit_name_index(compiler, "class", &compiler->classes, true);
	emit_name_index(compiler, "class_title", &compiler->classes, false);
}

static void emit_rows(Registers *all)
{
	Compiler *compiler = all->compiler;

	emit_array(compiler, "SubregisterInfo subregister_info[]", &all->subregister_rows);
	emit_array(compiler, "uint16_t subregister_by_extent[WIDEST_HALVES][WIDEST_HALVES + 1]",
		   &all->extent_rows);
	emit_array(compiler, "RunList mask_members[]", &all->mask_rows);
	emit_array(compiler, "ClassInfo class_info[]", &all->class_rows);
	emit_array(compiler, "uint64_t class_sets[][BITSET_WORDS(CLASS_COUNT)]",
		   &all->class_sets.text);
	emit_array(compiler, "uint16_t class_rows[][SUB_COUNT]", &all->by_index.text);
	emit_array(compiler, "Run register_runs[]", &compiler->runs.text);
}

void compile_registers(Compiler *compiler, const char *registers_path, const char *classes_path)
{
	Registers all = { .compiler = compiler,
			  .subregisters = names_new(compiler, "subregister"),
			  .masks.what = "mask" };

	compiler->registers = names_new(compiler, "register");
	compiler->classes = names_new(compiler, "class");
	vector_push(&compiler->arena, &all.placed, (Placed){});
	pool_add(compiler, &all.class_sets, STR("{0},"), 1);
	pool_add(compiler, &all.by_index, STR("{0},"), 1);
	put_text(&all.class_rows, "{0");
	read_file(&all, registers_path);
	read_file(&all, classes_path);
	put_char(&all.class_rows, '}');

	emit_names(&all);
	emit_placement(&all);
	emit_rows(&all);
}
