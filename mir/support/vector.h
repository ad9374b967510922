/*
 * Growable arrays in an arena.  A zeroed vector is empty.  Pushing may move the items, and the
 * macros evaluate `vector` more than once.
 */
#ifndef MIR_SUPPORT_VECTOR_H
#define MIR_SUPPORT_VECTOR_H

#include "mir/support/arena.h"

#define VECTOR(Type)                                                                               \
	struct {                                                                                   \
		Type *items;                                                                       \
		uint32_t count, capacity;                                                          \
	}

typedef VECTOR(Str) StrList;

[[gnu::returns_nonnull]] static inline void *vector_grown_to(Arena *arena, const void *items,
							     uint32_t *capacity, size_t item_size,
							     uint32_t wanted)
{
	const size_t old_size = *capacity * item_size;
	void *grown = arena_allocate(arena, wanted * item_size);

	*capacity = wanted;
	return items ? memcpy(grown, items, old_size) : grown;
}

[[gnu::returns_nonnull]] static inline void *vector_grown(Arena *arena, const void *items,
							  uint32_t *capacity, size_t item_size)
{
	return vector_grown_to(arena, items, capacity, item_size, *capacity ? 2 * *capacity : 4);
}

/* Makes room for `wanted` items in all.  Growing by steps leaves each old copy in the arena. */
#define vector_reserve(arena, vector, wanted)                                                      \
	do {                                                                                       \
		if ((vector)->capacity < (wanted))                                                 \
			(vector)->items =                                                          \
				vector_grown_to(arena, (vector)->items, &(vector)->capacity,       \
						sizeof *(vector)->items, wanted);                  \
	} while (0)

#define vector_push(arena, vector, ...)                                                            \
	do {                                                                                       \
		if (unlikely(!(vector)->items || (vector)->count == (vector)->capacity))           \
			(vector)->items =                                                          \
				vector_grown(arena, (vector)->items, &(vector)->capacity,          \
					     sizeof *(vector)->items);                             \
		(vector)->items[(vector)->count] = (__VA_ARGS__);                                  \
		(vector)->count++;                                                                 \
	} while (0)

#define vector_last(vector) ((vector)->items[(vector)->count - 1])
#define vector_pop(vector) ((vector)->items[--(vector)->count])

/* Keeps the order of the other items. */
#define vector_remove(vector, index)                                                               \
	memmove((vector)->items + (index), (vector)->items + (index) + 1,                          \
		(--(vector)->count - (index)) * sizeof *(vector)->items)

/* `item` points at each item in turn.  The vector must not grow meanwhile. */
#define for_each(item, vector)                                                                     \
	for (typeof(*(vector)->items) *item = (vector)->items;                                     \
	     item && item < (vector)->items + (vector)->count; item++)

static inline bool list_has(const StrList *list, Str item)
{
	for_each (other, list)
		if (str_equal(*other, item))
			return true;
	return false;
}

#endif
