/* Text under construction.  A zeroed Buffer is empty; it owns its bytes until released. */
#ifndef MIR_SUPPORT_BUFFER_H
#define MIR_SUPPORT_BUFFER_H

#include <stdarg.h>

#include "mir/support/str.h"

typedef struct {
	char *data;
	size_t size, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);
void buffer_release(Buffer *buffer);

/* Where the next `extra` bytes can be written, with room for one more. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra)
{
	if (unlikely(extra >= buffer->capacity - buffer->size))
		buffer_grow(buffer, extra);
	return buffer->data + buffer->size;
}

static inline Str buffer_text(const Buffer *buffer)
{
	return (Str){ buffer->data ? buffer->data : "", buffer->size };
}

static inline void put_str(Buffer *buffer, Str text)
{
	if (text.size)
		memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
	buffer->size += text.size;
}

static inline void put_text(Buffer *buffer, const char *text)
{
	put_str(buffer, str_of(text));
}

static inline void put_char(Buffer *buffer, char c)
{
	*buffer_reserve(buffer, 1) = c;
	buffer->size++;
}

void put_repeated(Buffer *buffer, char c, size_t count);
void put_unsigned(Buffer *buffer, uint64_t value);
void put_signed(Buffer *buffer, int64_t value);

/* For messages and rare cases: too slow for the printer's main path. */
[[gnu::format(printf, 2, 3)]]
void put_format(Buffer *buffer, const char *format, ...);
[[gnu::format(printf, 2, 0)]]
void put_format_list(Buffer *buffer, const char *format, va_list arguments);

#endif
