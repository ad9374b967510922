#include "mir/text/parse/number_map.h"

uint32_t *number_slot_slowly(Arena *arena, NumberMap *map, uint32_t number, size_t small_limit)
{
	if (number >= small_limit) {
		const Str key = { (const char *)&number, sizeof number };

		return map_slot(arena, &map->large,
				map_find(&map->large, key) ? key : arena_copy(arena, key));
	}

	const size_t capacity = MIN(2 * (size_t)number + 64, small_limit);
	uint32_t *grown = ARENA_ARRAY(arena, uint32_t, capacity);

	if (map->capacity)
		memcpy(grown, map->small, map->capacity * sizeof *grown);
	map->small = grown;
	map->capacity = (uint32_t)capacity;
	return &grown[number];
}
