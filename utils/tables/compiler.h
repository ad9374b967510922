/*
 * The table compiler turns the text under mir/target into C: a header of enumerators and a file of
 * constant arrays, laid out as mir/target/tables.h declares.  It runs during every clean build.
 */
#ifndef UTILS_TABLES_COMPILER_H
#define UTILS_TABLES_COMPILER_H

#include "mir/support/diagnostics.h"
#include "mir/support/map.h"
#include "mir/support/vector.h"

/* Names numbered in order of definition.  Number 0 stands for "none" unless told otherwise. */
typedef struct {
	const char *what;
	StrList names;
	Map numbers;
} Names;

/* Initializers of one array.  Equal rows are stored once. */
typedef struct {
	Buffer text;
	Map known;
	uint32_t length;
} Pool;

typedef struct {
	Arena arena;
	Buffer header, source;
	Buffer strings; /* every name, run together */
	Pool runs;
	Names registers, classes;
} Compiler;

typedef struct {
	Source source;
	Str rest;  /* the lines still to read */
	Str words; /* what is left of the current record */
} Reader;

/* A record is a line and the indented lines after it.  `#` starts a comment. */
void reader_open(Reader *reader, const char *path);
bool reader_next_record(Reader *reader, Str *keyword);
bool reader_next_word(Reader *reader, Str *word);
Str reader_word(Reader *reader);
uint64_t reader_number(Reader *reader);
/* The number of the name that comes next; "-" is 0. */
uint32_t reader_name(Reader *reader, const Names *names);
uint32_t reader_look_up(const Reader *reader, const Names *names, Str name);
[[noreturn, gnu::format(printf, 3, 4)]]
void reader_fail(const Reader *reader, Str at, const char *format, ...);

typedef struct {
	uint32_t first, last, step;
} NumberRun;

/* Takes one run from a list such as "3,5-9,12-20/2". */
bool next_run(const Reader *reader, Str *list, NumberRun *run);

uint32_t names_add(Compiler *compiler, Names *names, Str name);
Names names_new(Compiler *compiler, const char *what);

/* Where `row` starts in the pool.  It initializes `length` elements. */
uint32_t pool_add(Compiler *compiler, Pool *pool, Str row, uint32_t length);

void emit_enumerator(Compiler *compiler, const char *prefix, Str name, uint32_t number);
/* PREFIX_name for every name, and PREFIX_COUNT. */
void emit_enumerators(Compiler *compiler, const char *prefix, const Names *names);
/* Takes the initializers from `rows`, and releases it. */
void emit_array(Compiler *compiler, const char *declaration, Buffer *rows);
void emit_name_index(Compiler *compiler, const char *table, const Names *names, bool lower_case);
void put_words(Buffer *out, const uint64_t *words, size_t count);

void compile_processors(Compiler *compiler, const char *path);
void compile_registers(Compiler *compiler, const char *registers_path, const char *classes_path);
void compile_intrinsics(Compiler *compiler, const char *path);
/* The first path holds the opcodes; the others hold sets and maps of them. */
void compile_opcodes(Compiler *compiler, char *const *paths, size_t path_count);

enum { MAX_TRAITS = 384 };

typedef struct {
	uint64_t traits[MAX_TRAITS / 64];
	uint32_t signature, size, image_arguments;
} OpcodeFacts;

typedef struct {
	Names names, traits;
	VECTOR(OpcodeFacts) facts;
} Opcodes;

void add_trait(Compiler *compiler, Opcodes *opcodes, OpcodeFacts *facts, Str trait);
void compile_families(Compiler *compiler, Opcodes *opcodes, char *const *paths, size_t path_count);

#endif
