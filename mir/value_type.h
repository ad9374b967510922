/* The type of a generic virtual register or of a memory access: s32, p1, <2 x s16>. */
#ifndef MIR_VALUE_TYPE_H
#define MIR_VALUE_TYPE_H

#include "mir/support/buffer.h"

/* Those of amdgcn's address spaces that have rules of their own. */
enum {
	SPACE_GLOBAL = 1,
	SPACE_CONSTANT = 4,
	SPACE_PRIVATE = 5,
	SPACE_BUFFER_FAT_POINTER = 7,
	SPACE_BUFFER_RESOURCE = 8,
	SPACE_BUFFER_STRIDED_POINTER = 9,
};

typedef enum : uint8_t { VALUE_NONE, VALUE_SCALAR, VALUE_POINTER } ValueKind;

/* A zeroed ValueType is "no type". */
typedef struct {
	uint32_t element_bits;
	uint32_t address_space; /* of a pointer */
	uint16_t elements;	/* 0 unless a vector */
	ValueKind kind;		/* of an element */
	bool scalable;
} ValueType;

static inline uint64_t type_bits(ValueType type)
{
	return (uint64_t)type.element_bits * MAX(type.elements, 1);
}

static inline bool type_equal(ValueType a, ValueType b)
{
	return a.kind == b.kind && a.element_bits == b.element_bits && a.elements == b.elements &&
	       a.address_space == b.address_space && a.scalable == b.scalable;
}

uint32_t pointer_bits(uint32_t address_space);

void put_value_type(Buffer *out, ValueType type);

#endif
