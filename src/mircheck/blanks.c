#include "src/mircheck/blanks.h"

#include <endian.h>

enum { STRIDE = 16 };

typedef char Bytes [[gnu::vector_size(STRIDE)]];

/* The first of 16 bytes that starts a run, or 16.  It reads one byte more. */
static size_t run_in_stride(const char *text)
{
	Bytes here, next;
	uint64_t starts[2];

	memcpy(&here, text, sizeof here);
	memcpy(&next, text + 1, sizeof next);
	here = (Bytes)((here == '\t') | ((here == ' ') & ((next == ' ') | (next == '\t'))));
	memcpy(starts, &here, sizeof starts);
	if (!(starts[0] | starts[1]))
		return STRIDE;
	return (size_t)(starts[0] ? __builtin_ctzll(le64toh(starts[0]))
				  : 64 + __builtin_ctzll(le64toh(starts[1]))) /
	       8;
}

/* Where the first tab or pair of blanks is, or `size`. */
static size_t find_run(const char *text, size_t size)
{
	size_t at = 0;

	/* The last stride overlaps the one before, and leaves only the final byte. */
	while (size > STRIDE && at < size - 1) {
		const size_t start = MIN(at, size - 1 - STRIDE);

		at = start + run_in_stride(text + start);
		if (at < start + STRIDE)
			return at;
	}
	while (at < size && text[at] != '\t' &&
	       !(text[at] == ' ' && at + 1 < size && is_blank(text[at + 1])))
		at++;
	return at;
}

bool has_blank_run(Str text)
{
	return find_run(text.data, text.size) < text.size;
}

size_t squeeze_blanks(char *text, size_t size)
{
	size_t kept = 0;

	for (size_t at = 0; at < size;) {
		const size_t length = find_run(text + at, size - at);

		memmove(text + kept, text + at, length);
		kept += length;
		at += length;
		if (at < size)
			text[kept++] = ' ';
		for (at++; at < size && is_blank(text[at]);)
			at++;
	}
	return kept;
}
