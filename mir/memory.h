/* A memory operand: what an instruction is known to load or store. */
#ifndef MIR_MEMORY_H
#define MIR_MEMORY_H

#include "mir/support/source.h"
#include "mir/value_type.h"

typedef enum {
	MEMORY_LOAD = 1 << 0,
	MEMORY_STORE = 1 << 1,
	MEMORY_VOLATILE = 1 << 2,
	MEMORY_NON_TEMPORAL = 1 << 3,
	MEMORY_DEREFERENCEABLE = 1 << 4,
	MEMORY_INVARIANT = 1 << 5,
	MEMORY_NO_CLOBBER = 1 << 6,
	MEMORY_LAST_USE = 1 << 7,
	MEMORY_COOPERATIVE = 1 << 8,
} MemoryFlag;

typedef enum : uint8_t {
	ORDERING_NONE,
	ORDERING_UNORDERED,
	ORDERING_MONOTONIC,
	ORDERING_ACQUIRE,
	ORDERING_RELEASE,
	ORDERING_ACQUIRE_RELEASE,
	ORDERING_SEQUENTIAL,
} Ordering;

typedef enum : uint8_t {
	PLACE_UNKNOWN,
	PLACE_IR_VALUE,
	PLACE_STACK,
	PLACE_FRAME_OBJECT,
	PLACE_GOT,
	PLACE_JUMP_TABLE,
	PLACE_CONSTANT_POOL,
	PLACE_CALL_ENTRY,
	PLACE_CUSTOM,
} MemoryPlace;

/* Immutable once parsed, so instructions share them. */
typedef struct MemoryOperand {
	Loc loc;
	uint16_t flags; /* MemoryFlag */
	Ordering ordering, failure_ordering;
	MemoryPlace place;
	ValueType type; /* none if the size is unknown */
	uint32_t address_space;
	int32_t frame_index; /* for PLACE_FRAME_OBJECT */
	int64_t offset;
	uint64_t base_alignment;
	Str place_text; /* as printed, for the places that have a name */
	Str sync_scope; /* as printed; empty for the system scope */
	Str metadata;	/* as printed */
} MemoryOperand;

#endif
