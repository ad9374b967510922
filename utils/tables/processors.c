/* Features and processors, each with the closure of the features that it implies. */
#include "mir/support/bitset.h"
#include "utils/tables/compiler.h"

enum { MAX_FEATURES = 512 };

typedef struct {
	uint64_t words[BITSET_WORDS(MAX_FEATURES)];
} Implied;

typedef struct {
	Names names;
	StrList lists; /* of the features that each names itself */
} Group;

static void close_over(Reader *reader, const Group *features, Str list, Implied *implied)
{
	for (Str word; reader->words = list, reader_next_word(reader, &word);) {
		const uint32_t feature = reader_look_up(reader, &features->names, word);

		assert(feature < MAX_FEATURES && features->lists.items);
		list = reader->words;
		bitset_add(implied->words, feature);
		close_over(reader, features, features->lists.items[feature], implied);
	}
}

static void emit_group(Compiler *compiler, Reader *reader, const Group *group,
		       const Group *features)
{
	const char *what = group->names.what;
	Buffer rows = {};

	for_each (list, &group->lists) {
		Implied implied = {};

		close_over(reader, features, *list, &implied);
		put_char(&rows, '{');
		put_words(&rows, implied.words, COUNT_OF(implied.words));
		put_text(&rows, "},\n");
	}
	emit_array(compiler, arena_format(&compiler->arena, "FeatureSet %s_implies[]", what).data,
		   &rows);
	emit_name_index(compiler, what, &group->names, false);
}

void compile_processors(Compiler *compiler, const char *path)
{
	Group features = { .names.what = "feature" }, processors = { .names.what = "processor" };
	Reader reader;

	reader_open(&reader, path);
	for (Str keyword; reader_next_record(&reader, &keyword);) {
		Group *group = str_equal(keyword, STR("feature")) ? &features : &processors;

		names_add(compiler, &group->names, reader_word(&reader));
		vector_push(&compiler->arena, &group->lists, reader.words);
	}
	emit_enumerators(compiler, "FEATURE", &features.names);
	emit_enumerators(compiler, "PROCESSOR", &processors.names);
	emit_group(compiler, &reader, &features, &features);
	emit_group(compiler, &reader, &processors, &features);
}
