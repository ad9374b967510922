/* The lanes that a clause touches, by register. */
#ifndef PASSES_FORM_CLAUSES_REG_TABLE_H
#define PASSES_FORM_CLAUSES_REG_TABLE_H

#include "passes/shared/slot_table.h"

typedef struct {
	LaneMask lanes;
	Reg reg;
	OperandFlags flags;
} RegEntry;

/* A zeroed table is empty. */
typedef struct {
	SlotTable slots;
	VECTOR(RegEntry) entries; /* by a slot's number, less one */
} RegTable;

static inline void reg_table_clear(RegTable *table)
{
	slot_table_clear(&table->slots);
	table->entries.count = 0;
}

/* No lanes if the register is absent. */
static inline LaneMask reg_table_lanes(const RegTable *table, Reg reg)
{
	const uint32_t number = slot_table_find(&table->slots, key_of_reg(reg));

	return number ? table->entries.items[number - 1].lanes : 0;
}

/* The register's entry, added if it was absent.  Valid until the next addition. */
static inline RegEntry *reg_table_add(Arena *arena, RegTable *table, Reg reg)
{
	const uint32_t number = slot_table_add(arena, &table->slots, key_of_reg(reg));

	if (number > table->entries.count)
		vector_push(arena, &table->entries, (RegEntry){ .reg = reg });
	return &table->entries.items[number - 1];
}

#endif
