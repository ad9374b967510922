#include "mir/support/map.h"

struct MapEntry {
	Str key; /* data is nullptr in a free entry */
	uint32_t hash;
	uint32_t value;
};

/* The entry that holds `key`, or the free one where it belongs. */
static MapEntry *probe(const Map *map, Str key, uint32_t hash)
{
	for (uint32_t at = hash;; at++) {
		MapEntry *entry = &map->entries[at & (map->capacity - 1)];

		if (!entry->key.data || (entry->hash == hash && str_equal(entry->key, key)))
			return entry;
	}
}

static void grow(Arena *arena, Map *map)
{
	const Map old = *map;

	map->capacity = old.capacity ? 2 * old.capacity : 16;
	map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
	for (uint32_t i = 0; i < old.capacity; i++)
		if (old.entries[i].key.data)
			*probe(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
}

const uint32_t *map_find(const Map *map, Str key)
{
	if (!map->count)
		return nullptr;

	const MapEntry *entry = probe(map, key, str_hash(key));

	return entry->key.data ? &entry->value : nullptr;
}

uint32_t *map_slot(Arena *arena, Map *map, Str key)
{
	if (map->count >= map->capacity / 2)
		grow(arena, map);

	const uint32_t hash = str_hash(key);
	MapEntry *entry = probe(map, key, hash);

	if (!entry->key.data) {
		*entry = (MapEntry){ key.data ? key : STR(""), hash, 0 };
		map->count++;
	}
	return &entry->value;
}
