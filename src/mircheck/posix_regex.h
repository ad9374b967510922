/* Rewrites a POSIX extended regular expression, as FileCheck reads it, in pcre2's syntax. */
#ifndef MIRCHECK_POSIX_REGEX_H
#define MIRCHECK_POSIX_REGEX_H

#include "mir/support/buffer.h"

typedef struct {
	bool matches_newline;
	bool has_back_reference;
	bool is_run; /* one character or set, followed by `*` or `+` */
} RegexTraits;

/* Appends to `out` and returns nullptr, or says what is wrong. */
const char *posix_regex_translate(Str text, Buffer *out, RegexTraits *traits);

#endif
