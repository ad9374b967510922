#include "mir/text/yaml/schema.h"

uint64_t field_number(const Field *field, const void *record)
{
	const void *value = (const char *)record + field->offset;

	if (field->kind == FIELD_BIT)
		return (*(const uint32_t *)value & field->bit) != 0;
	if (field->size == sizeof(uint8_t))
		return *(const uint8_t *)value;
	if (field->size == sizeof(uint16_t))
		return *(const uint16_t *)value;
	if (field->size == sizeof(uint64_t))
		return *(const uint64_t *)value;
	return field->kind == FIELD_SIGNED ? (uint64_t)*(const int32_t *)value
					   : *(const uint32_t *)value;
}

void field_set_number(const Field *field, void *record, uint64_t number)
{
	void *value = (char *)record + field->offset;

	if (field->kind == FIELD_BIT)
		*(uint32_t *)value |= number ? field->bit : 0;
	else if (field->size == sizeof(uint8_t))
		*(uint8_t *)value = (uint8_t)number;
	else if (field->size == sizeof(uint16_t))
		*(uint16_t *)value = (uint16_t)number;
	else if (field->size == sizeof(uint64_t))
		*(uint64_t *)value = number;
	else
		*(uint32_t *)value = (uint32_t)number;
}

void mapping_initialize(const Field *mapping, void *record)
{
	for_each_field (field, mapping) {
		if (field->kind == FIELD_MAPPING)
			mapping_initialize(field, (char *)record + field->offset);
		else if (field->initial)
			field_set_number(field, record, field->initial);
	}
}
