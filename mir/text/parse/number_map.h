/* From the numbers that a file gives its registers, blocks and objects to our own. */
#ifndef MIR_TEXT_NUMBER_MAP_H
#define MIR_TEXT_NUMBER_MAP_H

#include "mir/support/map.h"

/* Small numbers index an array.  Large ones are hashed, so they cost no more memory. */
typedef struct {
	uint32_t *small;
	uint32_t capacity;
	Map large;
} NumberMap;

uint32_t *number_slot_slowly(Arena *arena, NumberMap *map, uint32_t number, size_t small_limit);

/* The value under `number`, added as 0 if it was absent.  `small_limit` must not vary. */
static inline uint32_t *number_slot(Arena *arena, NumberMap *map, uint32_t number,
				    size_t small_limit)
{
	return number < map->capacity ? &map->small[number]
				      : number_slot_slowly(arena, map, number, small_limit);
}

#endif
