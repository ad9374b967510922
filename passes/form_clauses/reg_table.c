#include "passes/form_clauses/reg_table.h"

enum { FIRST_SIZE = 64, HASH_FACTOR = 37 };

void reg_table_clear(Arena *arena, RegTable *table)
{
	if (!table->items)
		table->items = ARENA_ARRAY(arena, RegEntry, FIRST_SIZE);
	else if (table->taken)
		memset(table->items, 0, FIRST_SIZE * sizeof(RegEntry));
	table->count = FIRST_SIZE;
	table->taken = 0;
}

static RegEntry *slot_for(const RegTable *table, Reg reg)
{
	uint32_t index = reg * HASH_FACTOR;

	for (uint32_t stride = 1;; index += stride++) {
		RegEntry *slot = &table->items[index & (table->count - 1)];

		if (slot->reg == reg || !slot->reg)
			return slot;
	}
}

LaneMask reg_table_lanes(const RegTable *table, Reg reg)
{
	return slot_for(table, reg)->lanes;
}

static void double_size(Arena *arena, RegTable *table)
{
	const RegTable old = *table;

	table->count *= 2;
	table->items = ARENA_ARRAY(arena, RegEntry, table->count);
	for_each (entry, &old)
		if (entry->reg)
			*slot_for(table, entry->reg) = *entry;
}

RegEntry *reg_table_add(Arena *arena, RegTable *table, Reg reg)
{
	if (!slot_for(table, reg)->reg && 4 * ++table->taken >= 3 * table->count)
		double_size(arena, table);

	RegEntry *entry = slot_for(table, reg);

	entry->reg = reg;
	return entry;
}
