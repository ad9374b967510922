#include "mir/support/map.h"

/* Entries stand in the order of their addition, so the recent ones share the cache. */
struct MapEntry {
	Str key;
	uint32_t value;
};

/* Buckets are reached at random, so they are kept small. */
struct MapBucket {
	uint32_t hash;
	uint32_t entry; /* plus one; 0 in a free bucket */
};

/* The bucket that leads to `key`, or the free one where it belongs. */
static inline MapBucket *probe(const Map *map, Str key, uint32_t hash)
{
	for (uint32_t at = hash;; at++) {
		MapBucket *bucket = &map->buckets[at & (2 * map->capacity - 1)];

		if (!bucket->entry ||
		    (bucket->hash == hash && str_equal(map->entries[bucket->entry - 1].key, key)))
			return bucket;
	}
}

/* The capacity is a power of two. */
static void grow(Arena *arena, Map *map, uint32_t count)
{
	const Map old = *map;
	uint32_t capacity = 4;

	while (capacity < count)
		capacity *= 2;
	map->entries = vector_grown_to(arena, map->entries, &map->capacity, sizeof *map->entries,
				       capacity);
	map->buckets = ARENA_ARRAY(arena, MapBucket, (size_t)2 * map->capacity);
	for (uint32_t i = 0; i < 2 * old.capacity; i++) {
		const MapBucket bucket = old.buckets[i];

		if (bucket.entry)
			*probe(map, old.entries[bucket.entry - 1].key, bucket.hash) = bucket;
	}
}

void map_reserve(Arena *arena, Map *map, uint32_t count)
{
	if (map->capacity < count)
		grow(arena, map, count);
}

const uint32_t *map_find(const Map *map, Str key)
{
	const uint32_t entry = map->count ? probe(map, key, str_hash(key))->entry : 0;

	return entry ? &map->entries[entry - 1].value : nullptr;
}

uint32_t *map_slot(Arena *arena, Map *map, Str key)
{
	if (map->count == map->capacity)
		grow(arena, map, map->count + 1);

	const uint32_t hash = str_hash(key);
	MapBucket *bucket = probe(map, key, hash);

	if (!bucket->entry) {
		map->entries[map->count++].key = key;
		*bucket = (MapBucket){ hash, map->count };
	}
	return &map->entries[bucket->entry - 1].value;
}
