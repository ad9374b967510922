/* Looks names up in the generated tables. */
#include "mir/support/nearest.h"
#include "mir/target/tables.h"

bool name_find(const Name *names, const uint16_t *slots, uint32_t slot_count, Str wanted,
	       uint16_t *found)
{
	for (uint32_t at = str_hash(wanted);; at++) {
		const uint16_t slot = slots[at & (slot_count - 1)];

		if (!slot)
			return false;
		if (str_equal(name_str(names[slot - 1]), wanted)) {
			*found = slot - 1;
			return true;
		}
	}
}

Str name_nearest(const Name *names, uint32_t count, Str wanted)
{
	Nearest nearest = { .wanted = wanted };

	for (uint32_t i = 0; i < count; i++)
		if (names[i].size)
			nearest_offer(&nearest, name_str(names[i]));
	return nearest.best;
}
