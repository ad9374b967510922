#include "mir/value_type.h"

uint32_t pointer_bits(uint32_t address_space)
{
	static const uint8_t bits[] = { 64, 64, 32, 32, 64, 32, 32, 160, 128, 192 };

	return address_space < COUNT_OF(bits) ? bits[address_space] : 64;
}

void put_value_type(Buffer *out, ValueType type)
{
	if (type.elements) {
		put_text(out, type.scalable ? "<vscale x " : "<");
		put_unsigned(out, type.elements);
		put_text(out, " x ");
	}
	put_char(out, type.kind == VALUE_POINTER ? 'p' : 's');
	put_unsigned(out, type.kind == VALUE_POINTER ? type.address_space : type.element_bits);
	if (type.elements)
		put_char(out, '>');
}
