/* A hash table from byte strings to numbers, in an arena.  Keys are not copied. */
#ifndef MIR_SUPPORT_MAP_H
#define MIR_SUPPORT_MAP_H

#include "mir/support/vector.h"

typedef struct MapEntry MapEntry;
typedef struct MapBucket MapBucket;

/* A zeroed Map is empty. */
typedef struct {
	MapEntry *entries;
	MapBucket *buckets; /* twice as many as there is room for entries */
	uint32_t count, capacity;
} Map;

/* Makes room for `count` keys in all. */
void map_reserve(Arena *arena, Map *map, uint32_t count);

/* The value under `key`, or nullptr. */
const uint32_t *map_find(const Map *map, Str key);

/* The value under `key`, added as 0 if it was absent.  Valid until the next addition. */
uint32_t *map_slot(Arena *arena, Map *map, Str key);

#endif
