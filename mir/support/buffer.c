#include "mir/support/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "mir/support/arena.h"

void buffer_grow(Buffer *buffer, size_t extra)
{
	buffer->capacity = MAX(2 * buffer->capacity, buffer->size + extra + 256);
	buffer->data = reallocate(buffer->data, buffer->capacity);
}

void buffer_release(Buffer *buffer)
{
	free(buffer->data);
	*buffer = (Buffer){};
}

void put_repeated(Buffer *buffer, char c, size_t count)
{
	memset(buffer_reserve(buffer, count), c, count);
	buffer->size += count;
}

void put_unsigned(Buffer *buffer, uint64_t value)
{
	size_t digits = 1;

	for (uint64_t bound = 1, tenth = value / 10; bound <= tenth; bound *= 10)
		digits++;

	char *text = buffer_reserve(buffer, digits);

	buffer->size += digits;
	for (; digits; value /= 10)
		text[--digits] = (char)('0' + value % 10);
}

void put_signed(Buffer *buffer, int64_t value)
{
	if (value < 0)
		put_char(buffer, '-');
	put_unsigned(buffer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void put_format_list(Buffer *buffer, const char *format, va_list arguments)
{
	va_list again;

	va_copy(again, arguments);
	const size_t size = (size_t)vsnprintf(nullptr, 0, format, again);
	va_end(again);

	vsnprintf(buffer_reserve(buffer, size), size + 1, format, arguments);
	buffer->size += size;
}

void put_format(Buffer *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments);
	put_format_list(buffer, format, arguments);
	va_end(arguments);
}
