/*
 * Perl's rule takes the first alternative that matches and POSIX's the longest.  So each expression
 * ends in a callout that notes the position and rejects the match, which makes pcre2 visit every
 * end.  Its automaton does that in one pass; only back references need the backtracking matcher.
 */
#include "src/mircheck/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "mir/support/map.h"

enum { WORKSPACE_SIZE = 1 << 15, MESSAGE_SIZE = 128, REJECT_MATCH = 1 };

struct RegexSet {
	Arena *arena;
	uint32_t options;
	Map numbers; /* by text */
	VECTOR(Regex *) regexes;
	pcre2_match_data *match;
	pcre2_match_context *listening;
	RegexListener *listener;
	void *context;
};

static int tell_listener(pcre2_callout_block *block, void *data)
{
	const RegexSet *set = data;

	return set->listener(set->context, block->current_position) ? REJECT_MATCH
								    : PCRE2_ERROR_CALLOUT;
}

RegexSet *regex_set_new(Arena *arena, bool ignore_case)
{
	RegexSet *set = ARENA_NEW(arena, RegexSet);

	set->arena = arena;
	set->options = PCRE2_MULTILINE | PCRE2_ALT_CIRCUMFLEX | PCRE2_NO_AUTO_POSSESS |
		       (ignore_case ? PCRE2_CASELESS : 0);
	set->match = pcre2_match_data_create(1, nullptr);
	set->listening = pcre2_match_context_create(nullptr);
	pcre2_set_callout(set->listening, tell_listener, set);
	return set;
}

void regex_set_release(RegexSet *set)
{
	for_each (regex, &set->regexes)
		pcre2_code_free((*regex)->code);
	pcre2_match_data_free(set->match);
	pcre2_match_context_free(set->listening);
}

static const char *compile(RegexSet *set, Str text, Buffer *translated, Regex *regex)
{
	int error;
	size_t offset;

	put_text(translated, "(*LF)(?:");

	const char *fault = posix_regex_translate(text, translated, &regex->traits);

	if (fault)
		return fault;
	put_text(translated, ")(?C)");
	regex->code = pcre2_compile((PCRE2_SPTR)translated->data, translated->size, set->options,
				    &error, &offset, nullptr);
	if (regex->code)
		return nullptr;

	char *message = arena_allocate(set->arena, MESSAGE_SIZE);

	pcre2_get_error_message(error, (PCRE2_UCHAR *)message, MESSAGE_SIZE);
	return message;
}

const Regex *regex_compile(RegexSet *set, Str text, const char **fault)
{
	const uint32_t *known = map_find(&set->numbers, text);

	if (known)
		return set->regexes.items[*known];

	Regex *regex = ARENA_NEW(set->arena, Regex);
	Buffer translated = {};

	*fault = compile(set, text, &translated, regex);
	buffer_release(&translated);
	if (*fault)
		return nullptr;
	*map_slot(set->arena, &set->numbers, text) = set->regexes.count;
	vector_push(set->arena, &set->regexes, regex);
	return regex;
}

static RegexResult run(RegexSet *set, const Regex *regex, Str subject, size_t start,
		       pcre2_match_context *listening)
{
	static int workspace[WORKSPACE_SIZE];
	const PCRE2_SPTR text = (PCRE2_SPTR)subject.data;
	const uint32_t options = listening ? PCRE2_ANCHORED : 0;
	const int result = regex->traits.has_back_reference
				   ? pcre2_match(regex->code, text, subject.size, start, options,
						 set->match, listening)
				   : pcre2_dfa_match(regex->code, text, subject.size, start,
						     options | PCRE2_DFA_SHORTEST, set->match,
						     listening, workspace, WORKSPACE_SIZE);

	if (result >= 0)
		return REGEX_FOUND;
	return result == PCRE2_ERROR_NOMATCH || result == PCRE2_ERROR_CALLOUT ? REGEX_ABSENT
									      : REGEX_TOO_COSTLY;
}

RegexResult regex_find_start(RegexSet *set, const Regex *regex, Str subject, size_t *start)
{
	const RegexResult result = run(set, regex, subject, *start, nullptr);

	if (result == REGEX_FOUND)
		*start = pcre2_get_ovector_pointer(set->match)[0];
	return result;
}

bool regex_list_ends(RegexSet *set, const Regex *regex, Str subject, size_t start,
		     RegexListener *listener, void *context)
{
	set->listener = listener;
	set->context = context;
	return run(set, regex, subject, start, set->listening) != REGEX_TOO_COSTLY;
}
