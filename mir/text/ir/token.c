#include "mir/text/ir/token.h"

#include "mir/text/syntax/names.h"
#include "mir/value_type.h"

static const char *after_next(const char *at, const char *end, char wanted)
{
	const char *found = memchr(at, wanted, (size_t)(end - at));

	return found ? found + 1 : end;
}

Str ir_next_token(Str *rest)
{
	const char *at = rest->data, *const end = str_end(*rest);

	while (at < end && ((unsigned char)*at <= ' ' || *at == ';'))
		at = *at == ';' ? after_next(at, end, '\n') : at + 1;

	const char *const start = at;

	if (at < end && (*at == '@' || *at == '%' || *at == '!' || *at == '#'))
		at++;
	if (at < end && *at == '"')
		at = after_next(at + 1, end, '"');
	else
		while (at < end && is_word_character(*at))
			at++;
	if (at == start && at < end)
		at++;
	*rest = str_between(at, end);
	return str_between(start, at);
}

bool ir_accept(Str *rest, Str token)
{
	Str after = *rest;

	if (!str_equal(ir_next_token(&after), token))
		return false;
	*rest = after;
	return true;
}

static int depth_change(Str token)
{
	switch (token.data[0]) {
	case '(':
	case '[':
	case '{':
	case '<':
		return 1;
	case ')':
	case ']':
	case '}':
	case '>':
		return -1;
	default:
		return 0;
	}
}

Str ir_next_group(Str *rest)
{
	const Str first = ir_next_token(rest);
	int depth = 0;

	for (Str token = first; token.size; token = ir_next_token(rest)) {
		depth += depth_change(token);
		if (depth <= 0)
			break;
	}
	return str_between(first.data, rest->data);
}

Str ir_next_item(Str *rest)
{
	const char *const start = rest->data;
	Str group;

	do
		group = ir_next_group(rest);
	while (group.size && group.data[0] != ',');
	return str_trim(str_between(start, group.data));
}

bool ir_accept_address_space(Str *rest, uint32_t *space)
{
	uint64_t number = 0;

	if (!ir_accept(rest, STR("addrspace")))
		return false;

	const Str written = str_trim(ir_group_contents(ir_next_group(rest)));

	/* The data layout names the spaces of allocas and of globals. */
	if (str_equal(written, STR("\"A\"")))
		number = SPACE_PRIVATE;
	else if (str_equal(written, STR("\"G\"")))
		number = SPACE_GLOBAL;
	else
		str_to_unsigned(written, &number);
	*space = (uint32_t)number;
	return true;
}

Str ir_next_node_name(Str *rest)
{
	const char *const end = str_end(*rest);

	for (const char *at = rest->data; rest->size && (at = after_next(at, end, '!')) < end;) {
		if (is_digit(*at)) {
			*rest = str_between(at - 1, end);
			return ir_next_token(rest);
		}
	}
	return STR("");
}

Str ir_without_comment(Str line)
{
	const char *end = line.data;

	for (Str rest = line; ir_next_token(&rest).size;)
		end = rest.data;
	return str_between(line.data, end);
}
