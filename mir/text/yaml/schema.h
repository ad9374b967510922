/*
 * The YAML of a machine function, described as tables.  One description serves reading, defaults
 * and printing, so the three cannot disagree.
 */
#ifndef MIR_TEXT_YAML_SCHEMA_H
#define MIR_TEXT_YAML_SCHEMA_H

#include "mir/function.h"
#include "mir/text/syntax/spelling.h"

typedef enum : uint8_t {
	FIELD_BOOL,
	FIELD_BIT,	 /* `bit` of a uint32_t */
	FIELD_CHOICE,	 /* a uint8_t, spelt as in `choices` */
	FIELD_UNSIGNED,	 /* of `size` bytes */
	FIELD_SIGNED,	 /* of `size` bytes, which is 4 or 8 */
	FIELD_ALIGNMENT, /* a uint64_t that is a power of two, or 0 if that is the default */
	FIELD_STRING,	 /* a Scalar */
	FIELD_REGISTER,	 /* a physical Reg, in `reg_class` unless it is the default */
	FIELD_MAPPING,	 /* a struct that `fields` describes */
	FIELD_LIST,	 /* a VECTOR of what `fields[0]` describes; without one, always empty */
} FieldKind;

typedef enum {
	KEY_REQUIRED = 1 << 0,
	KEY_OMITTED_IF_EMPTY = 1 << 1,
	KEY_FLOW = 1 << 2,	     /* printed in brackets */
	KEY_LOCATED = 1 << 3,	     /* the struct starts with a Loc for the mapping's position */
	KEY_WAS_SAVE_POINT = 1 << 4, /* a list of SavePoint that was once a single block */
} KeyFlag;

typedef struct Field Field;

/* A mapping's fields are in printing order, and end with a zeroed one. */
struct Field {
	Str key;
	FieldKind kind;
	uint8_t flags; /* KeyFlag */
	uint16_t offset, size;
	/* Unless 0, the offset of a bool that says whether the key is there. */
	uint16_t presence;
	RegClass reg_class;
	uint32_t bit;
	uint32_t initial; /* the value of a key that is left out */
	const Spelling *choices;
	const Field *fields;
	/* Unless nullptr, says whether a record has this key at all. */
	bool (*applies)(const void *record);
};

#define for_each_field(field, mapping)                                                             \
	for (const Field *field = (mapping)->fields; field->key.size; field++)

/* Whether a register's key spells NO_REG as an empty string. */
static inline bool field_may_be_blank(const Field *field)
{
	return field->key.size && !field->initial && !field->presence;
}

/* The layout that every VECTOR has. */
typedef VECTOR(char) AnyVector;

/* The value of a field that is no string, mapping or list.  Signed ones are extended. */
uint64_t field_number(const Field *field, const void *record);
void field_set_number(const Field *field, void *record, uint64_t number);

/* Gives the keys of a zeroed struct their initial values. */
void mapping_initialize(const Field *mapping, void *record);

#endif
