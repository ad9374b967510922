#include "mir/support/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FIRST_CHUNK = 1 << 10, SECOND_CHUNK = 16 << 10, HUGE_PAGE = 2 << 20 };

struct ArenaChunk {
	ArenaChunk *older;
};

static void *require_memory(void *memory)
{
	if (!memory) {
		fputs("error: out of memory\n", stderr);
		exit(1);
	}
	return memory;
}

void *reallocate(void *memory, size_t size)
{
	return require_memory(realloc(memory, size ? size : 1));
}

/* In small pages, a huge function spends a third of its time on page faults and TLB misses. */
static void *allocate_huge_pages(size_t size)
{
	void *memory = require_memory(aligned_alloc(HUGE_PAGE, size));

	madvise(memory, size, MADV_HUGEPAGE);
	return memory;
}

/* AddressSanitizer sees an overrun only at the end of a chunk, so it gets one per allocation. */
#ifdef __SANITIZE_ADDRESS__
constexpr bool SHARES_CHUNKS = false;
#else
constexpr bool SHARES_CHUNKS = true;
#endif

/*
 * Many arenas hold only a few bytes.  After the first, chunks double, so that a small function
 * touches few pages and a large one makes few calls.
 */
void arena_add_chunk(Arena *arena, size_t size)
{
	const size_t usual =
		arena->chunks ? MIN(MAX(arena->reserved, SECOND_CHUNK), HUGE_PAGE) : FIRST_CHUNK;
	const size_t wanted = MAX(sizeof(ArenaChunk) + size, SHARES_CHUNKS ? usual : 0);
	const bool is_huge = SHARES_CHUNKS && wanted >= HUGE_PAGE;
	const size_t total = is_huge ? round_up(wanted, HUGE_PAGE) : wanted;
	ArenaChunk *chunk = is_huge ? allocate_huge_pages(total) : reallocate(nullptr, total);

	chunk->older = arena->chunks;
	*arena = (Arena){ chunk, (char *)(chunk + 1), total - sizeof *chunk,
			  arena->reserved + total };
}

void arena_release(Arena *arena)
{
	while (arena->chunks) {
		ArenaChunk *older = arena->chunks->older;

		free(arena->chunks);
		arena->chunks = older;
	}
	*arena = (Arena){};
}

Str arena_copy(Arena *arena, Str text)
{
	char *copy = arena_allocate(arena, text.size + 1);

	if (text.size)
		memcpy(copy, text.data, text.size);
	return (Str){ copy, text.size };
}

Str arena_format(Arena *arena, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	const size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments);
	va_end(arguments);

	char *text = arena_allocate(arena, size + 1);

	va_start(arguments);
	vsnprintf(text, size + 1, format, arguments);
	va_end(arguments);
	return (Str){ text, size };
}

Str arena_adopt(Arena *arena, Buffer *buffer)
{
	const Str text = arena_copy(arena, buffer_text(buffer));

	buffer_release(buffer);
	return text;
}
