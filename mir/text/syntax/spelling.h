/* The keywords of MIR, in tables that the parser and the printer share. */
#ifndef MIR_TEXT_SPELLING_H
#define MIR_TEXT_SPELLING_H

#include "mir/function.h"

/* A table ends with SPELLINGS_END.  Flags are listed in the order in which they are printed. */
typedef struct {
	Str name;
	uint32_t value;
} Spelling;

#define SPELL(literal, value) { { literal, sizeof(literal) - 1 }, value }
#define SPELLINGS_END SPELL("", 0)

#define for_each_spelling(entry, table)                                                            \
	for (const Spelling *entry = (table); entry->name.size; entry++)

extern const Spelling instr_flag_spellings[], operand_flag_spellings[], target_flag_spellings[];
extern const Spelling memory_flag_spellings[], ordering_spellings[], bank_spellings[];
extern const Spelling target_index_spellings[];
extern const Spelling integer_predicate_spellings[], float_predicate_spellings[];

static inline bool spelling_find(const Spelling *table, Str name, uint32_t *value)
{
	for_each_spelling (entry, table) {
		if (str_equal(entry->name, name)) {
			*value = entry->value;
			return true;
		}
	}
	return false;
}

static inline bool spelling_exists(const Spelling *table, Str name)
{
	uint32_t value;

	return spelling_find(table, name, &value);
}

/* Each flag that is set, with a space after it. */
void put_spelled_flags(Buffer *out, const Spelling *table, uint32_t flags);

/* Empty if the table lacks the value. */
Str spelling_of(const Spelling *table, uint32_t value);
Str spelling_nearest(const Spelling *table, Str name);

static inline Str class_or_bank_name(const VirtualReg *reg)
{
	return reg->reg_class ? class_name(reg->reg_class) : spelling_of(bank_spellings, reg->bank);
}

static inline Str memory_preposition(const MemoryOperand *memory)
{
	if (!(memory->flags & MEMORY_STORE))
		return STR("from");
	return memory->flags & MEMORY_LOAD ? STR("on") : STR("into");
}

#endif
