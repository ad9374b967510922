#include "mir/support/source.h"

#include <pthread.h>
#include <stdlib.h>

#include "mir/support/file.h"
#include "mir/support/vector.h"

/* Filled at the first question, which a run without messages never asks. */
struct LineIndex {
	pthread_mutex_t lock;
	Arena arena;
	VECTOR(Loc) starts;
	Buffer storage; /* holds the source's text */
	bool is_mapped;
};

static void drop_carriage_returns(Buffer *contents)
{
	const char *first = memchr(contents->data, '\r', contents->size);

	if (!first)
		return;

	size_t kept = (size_t)(first - contents->data);

	for (size_t i = kept; i < contents->size; i++)
		if (contents->data[i] != '\r' || contents->data[i + 1] != '\n')
			contents->data[kept++] = contents->data[i];
	contents->size = kept;
}

void source_adopt(Source *source, const char *name, Buffer contents)
{
	if (contents.size && contents.data[contents.size - 1] != '\n')
		put_char(&contents, '\n');
	buffer_reserve(&contents, 0);
	drop_carriage_returns(&contents);
	contents.data[contents.size] = '\0';

	*source = (Source){ name, buffer_text(&contents), reallocate(nullptr, sizeof(LineIndex)) };
	*source->lines = (LineIndex){ .lock = PTHREAD_MUTEX_INITIALIZER, .storage = contents };
	str_consume(&source->text, STR("\xef\xbb\xbf"));
}

bool source_read(Source *source, const char *path)
{
	const bool is_stdin = strcmp(path, "-") == 0;
	Buffer contents = {};
	const bool is_mapped = !is_stdin && file_map(path, &contents);

	if (!is_mapped && !file_read(path, &contents)) {
		buffer_release(&contents);
		return false;
	}
	source_adopt(source, is_stdin ? "<stdin>" : path, contents);
	source->lines->is_mapped = is_mapped;
	return true;
}

void source_from_text(Source *source, const char *name, Str text)
{
	Buffer contents = {};

	put_str(&contents, text);
	source_adopt(source, name, contents);
}

void source_release(Source *source)
{
	arena_release(&source->lines->arena);
	(source->lines->is_mapped ? file_unmap : buffer_release)(&source->lines->storage);
	free(source->lines);
	*source = (Source){};
}

static void index_lines(const Source *source)
{
	LineIndex *index = source->lines;

	pthread_mutex_lock(&index->lock);
	if (!index->starts.count) {
		for (Str rest = source->text; rest.size; str_split(&rest, '\n'))
			vector_push(&index->arena, &index->starts, source_loc(source, rest.data));
		vector_push(&index->arena, &index->starts, (Loc)source->text.size);
	}
	pthread_mutex_unlock(&index->lock);
}

Position source_position(const Source *source, Loc loc)
{
	index_lines(source);

	const Loc *starts = source->lines->starts.items;
	uint32_t line = 0;

	for (uint32_t end = source->lines->starts.count; end - line > 1;) {
		const uint32_t middle = line + (end - line) / 2;

		if (starts[middle] <= loc)
			line = middle;
		else
			end = middle;
	}

	Str rest = str_drop(source->text, starts[line]);

	return (Position){ line + 1, loc - starts[line] + 1, str_split(&rest, '\n') };
}
