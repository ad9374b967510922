/* Regular expressions on pcre2.  Each distinct one is compiled once, however many lines use it. */
#ifndef MIRCHECK_REGEX_H
#define MIRCHECK_REGEX_H

#include "mir/support/vector.h"
#include "src/mircheck/posix_regex.h"

typedef struct RegexSet RegexSet;

typedef struct {
	RegexTraits traits;
	void *code;
} Regex;

typedef enum { REGEX_ABSENT, REGEX_FOUND, REGEX_TOO_COSTLY } RegexResult;

/* Hears where a match can end, and returns false to hear no more. */
typedef bool RegexListener(void *context, size_t end);

RegexSet *regex_set_new(Arena *arena, bool ignore_case);
void regex_set_release(RegexSet *set);

/* nullptr, with the reason in `fault`, if `text` is no POSIX extended regular expression. */
const Regex *regex_compile(RegexSet *set, Str text, const char **fault);

/* Moves `start` to the first offset, from `start` on, at which a match begins. */
RegexResult regex_find_start(RegexSet *set, const Regex *regex, Str subject, size_t *start);

/*
 * Tells the listener the end of each match that begins at `start`: in rising order, unless the
 * expression has a back reference.  Returns false if that is too costly.
 */
bool regex_list_ends(RegexSet *set, const Regex *regex, Str subject, size_t start,
		     RegexListener *listener, void *context);

#endif
