/*
 * The lanes that a clause touches, by register.  llc emits its KILLs in the order of a hash
 * table's slots, so this table has that hash function, probe sequence and growth.
 */
#ifndef PASSES_FORM_CLAUSES_REG_TABLE_H
#define PASSES_FORM_CLAUSES_REG_TABLE_H

#include "mir/operand.h"
#include "mir/support/vector.h"

typedef struct {
	LaneMask lanes;
	Reg reg; /* NO_REG in a free slot */
	OperandFlags flags;
} RegEntry;

/* for_each visits every slot.  A zeroed table must be cleared before use. */
typedef struct {
	RegEntry *items;
	uint32_t count, taken;
} RegTable;

void reg_table_clear(Arena *arena, RegTable *table);

/* No lanes if the register is absent. */
LaneMask reg_table_lanes(const RegTable *table, Reg reg);

/* The register's entry, added if it was absent.  Valid until the next addition. */
RegEntry *reg_table_add(Arena *arena, RegTable *table, Reg reg);

#endif
