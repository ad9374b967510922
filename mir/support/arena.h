/* Memory that is handed out by bumping a pointer and given back all at once. */
#ifndef MIR_SUPPORT_ARENA_H
#define MIR_SUPPORT_ARENA_H

#include "mir/support/buffer.h"

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready. */
typedef struct {
	ArenaChunk *chunks;
	char *next;
	size_t left;
	size_t reserved; /* bytes in all chunks */
} Arena;

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))

/* realloc, except that it ends the program with a message when memory runs out. */
[[gnu::returns_nonnull]] void *reallocate(void *memory, size_t size);

void arena_add_chunk(Arena *arena, size_t size);
void arena_release(Arena *arena);

/* Zeroed, aligned to 8 bytes, and never nullptr. */
[[gnu::returns_nonnull]] static inline void *arena_allocate(Arena *arena, size_t size)
{
	size = (size + 7) & ~(size_t)7;
	if (unlikely(size >= arena->left))
		arena_add_chunk(arena, size);

	void *memory = arena->next;

	arena->next += size;
	arena->left -= size;
	return memset(memory, 0, size);
}

/* These put a NUL after the text, so that `.data` is also a C string. */
Str arena_copy(Arena *arena, Str text);
[[gnu::format(printf, 2, 3)]]
Str arena_format(Arena *arena, const char *format, ...);
/* Also releases the buffer. */
Str arena_adopt(Arena *arena, Buffer *buffer);

#endif
