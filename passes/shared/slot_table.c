#include "passes/shared/slot_table.h"

enum { FIRST_SIZE = 64, HASH_FACTOR = 37 };

SlotKey key_of_reg(Reg reg)
{
	return (SlotKey){ reg, NO_SUBREG, reg * HASH_FACTOR };
}

SlotKey key_of_part(Reg reg, Subreg subreg)
{
	const uint64_t both = (uint64_t)key_of_reg(reg).hash << 32 | (uint64_t)subreg * HASH_FACTOR;
	const uint64_t mixed = both * UINT64_C(0xbf58476d1ce4e5b9);

	return (SlotKey){ reg, subreg, (uint32_t)(mixed ^ mixed >> 31) };
}

/* It goes back to its first size, since the order depends on the size. */
void slot_table_clear(SlotTable *table)
{
	if (!table->taken)
		return;
	memset(table->items, 0, FIRST_SIZE * sizeof(TableSlot));
	table->count = FIRST_SIZE;
	table->taken = 0;
}

static TableSlot *slot_for(const SlotTable *table, SlotKey key)
{
	for (uint32_t at = key.hash, stride = 1;; at += stride++) {
		TableSlot *slot = &table->items[at & (table->count - 1)];

		if (!slot->number || (slot->key.reg == key.reg && slot->key.subreg == key.subreg))
			return slot;
	}
}

uint32_t slot_table_find(const SlotTable *table, SlotKey key)
{
	return table->taken ? slot_for(table, key)->number : 0;
}

static void grow(Arena *arena, SlotTable *table)
{
	const SlotTable old = *table;

	table->count = MAX(2 * old.count, FIRST_SIZE);
	table->items = ARENA_ARRAY(arena, TableSlot, table->count);
	for_each (slot, &old)
		if (slot->number)
			*slot_for(table, slot->key) = *slot;
}

uint32_t slot_table_add(Arena *arena, SlotTable *table, SlotKey key)
{
	const uint32_t number = slot_table_find(table, key);

	if (number)
		return number;
	if (4 * ++table->taken >= 3 * table->count)
		grow(arena, table);
	*slot_for(table, key) = (TableSlot){ key, table->taken };
	return table->taken;
}
