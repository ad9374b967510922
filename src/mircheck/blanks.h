/* Unless white space is strict, any run of spaces and tabs counts as one space. */
#ifndef MIRCHECK_BLANKS_H
#define MIRCHECK_BLANKS_H

#include "mir/support/str.h"

/* Whether squeezing would change the text. */
bool has_blank_run(Str text);

/* Turns each run into one space, and returns the new size. */
size_t squeeze_blanks(char *text, size_t size);

#endif
