/* The rules that relate the operands of a generic instruction, for the table in contracts.c. */
#ifndef MIR_VERIFY_GENERIC_RULES_H
#define MIR_VERIFY_GENERIC_RULES_H

#include "mir/verify/verifier.h"

static inline ValueType type_at(const Verifier *verifier, const Instr *instr, unsigned index)
{
	return value_type_of(verifier, &instr->operands[index]);
}

/* A rule runs only once each operand is of the sort that the table asks for. */

/* values.c */
InstrCheck keeps_element_count, widens, narrows, changes_type_alone, changes_address_space,
	offsets_pointer, selects, orders, counts_bits_within, asserts_extension, asserts_alignment,
	swaps_bytes, holds_constant, scales, steps, tests_class, shifts, joins_equal_types, traps;

/* aggregates.c */
InstrCheck merges, unmerges, builds_vector, builds_vector_narrowing, concatenates, extracts_bits,
	inserts_bits, extracts_subvector, inserts_subvector, indexes_element, shuffles, splats;

/* memory.c */
InstrCheck loads, loads_extending, stores, copies_memory, fills_memory, prefetches, calls_intrinsic;

/* Complains unless the operand's type is `wanted`. */
bool expect_type(Verifier *verifier, const Operand *operand, ValueType wanted);
/* Complains unless the operand is an immediate from `lowest` to `highest`. */
void expect_range(Verifier *verifier, const Operand *operand, int64_t lowest, int64_t highest);

#endif
