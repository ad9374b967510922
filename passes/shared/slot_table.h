/*
 * A hash table that numbers its keys from 1, for a caller that keeps the values in an array.
 *
 * In places llc's output follows the order of a hash table's slots, so this one has that table's
 * hash functions, probe sequence and growth.  Where the order does not show, use a Map.
 */
#ifndef PASSES_SHARED_SLOT_TABLE_H
#define PASSES_SHARED_SLOT_TABLE_H

#include "mir/operand.h"
#include "mir/support/vector.h"

/* The keys of one table are all made by one of the two functions below. */
typedef struct {
	Reg reg;
	Subreg subreg;
	uint32_t hash;
} SlotKey;

SlotKey key_of_reg(Reg reg);
SlotKey key_of_part(Reg reg, Subreg subreg);

typedef struct {
	SlotKey key;
	uint32_t number; /* 0 in a free slot */
} TableSlot;

/* A zeroed table is empty.  for_each visits every slot, free ones too, in llc's order. */
typedef struct {
	TableSlot *items;
	uint32_t count, taken;
} SlotTable;

void slot_table_clear(SlotTable *table);

/* The key's number, or 0 if it is absent. */
uint32_t slot_table_find(const SlotTable *table, SlotKey key);

/* The key's number.  An absent key is added, and gets the next one. */
uint32_t slot_table_add(Arena *arena, SlotTable *table, SlotKey key);

#endif
