/* Changes of whole lines and words.  Random bytes alone seldom get past the parser. */
#include <stdlib.h>

#include "mir/support/buffer.h"
#include "mir/target/subtarget.h"
#include "utils/fuzz/fuzzer.h"

enum { ATTEMPTS = 2000 };

static size_t below(unsigned *seed, size_t limit)
{
	return (size_t)rand_r(seed) % limit;
}

#define PICK(seed, array) str_of((array)[below(seed, COUNT_OF(array))])

static bool is_in_word(char c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '%' || c == '$';
}

static bool is_in_line(char c)
{
	return c != '\n';
}

/* The run of such characters around a random place.  It may be empty. */
static Str some_run(unsigned *seed, Str text, bool belongs(char))
{
	const char *start = text.data + below(seed, text.size), *end = start;

	while (start > text.data && belongs(start[-1]))
		start--;
	while (end < str_end(text) && belongs(*end))
		end++;
	return str_between(start, end);
}

static Str like_opcode(unsigned *seed, Opcode opcode)
{
	Opcode other = opcode;

	for (unsigned i = 0; i < ATTEMPTS; i++) {
		other = (Opcode)below(seed, OPCODE_COUNT);
		if (opcode_signature(other) == opcode_signature(opcode))
			break;
	}
	return opcode_name(other);
}

static Str like_word(unsigned *seed, Str text, Str word)
{
	static const char numbers[][24] = { "0",
					    "1",
					    "2",
					    "3",
					    "4",
					    "8",
					    "-1",
					    "-17",
					    "64",
					    "65",
					    "15360",
					    "65535",
					    "1065353216",
					    "-2147483648",
					    "4294967295",
					    "4294967296",
					    "4607182418800017408",
					    "-9223372036854775808" };
	static const char classes[][16] = { "vgpr_32",	"sreg_32", "sgpr_32",	     "agpr_32",
					    "av_32",	"vreg_1",  "vgpr_16",	     "vreg_64",
					    "sreg_64",	"areg_64", "vreg_64_align2", "vreg_128",
					    "sgpr_128", "_(s32)" };
	static const char others[][16] = {
		"$exec",    "$exec_lo", "$vcc",	  "$vcc_lo", "$scc",	     "$m0",
		"$noreg",   "$vgpr0",	"$sgpr0", "$agpr0",  "$sgpr0_sgpr1", "$vgpr0_vgpr1",
		"%stack.0", "&symbol",	"7",	  "1000"
	};
	uint16_t found;

	if (is_digit(word.data[0]))
		return PICK(seed, numbers);
	if (opcode_find(word, &found))
		return like_opcode(seed, found);
	if (class_find(word, &found))
		return below(seed, 4) ? PICK(seed, classes)
				      : class_name((RegClass)below(seed, CLASS_COUNT));
	if (processor_find(word, &found))
		return processor_name((Processor)below(seed, PROCESSOR_COUNT));
	if (subreg_find(word, &found))
		return subreg_name((Subreg)below(seed, SUB_COUNT));
	for (unsigned i = 0; i < ATTEMPTS && below(seed, 64); i++) {
		const Str other = some_run(seed, text, is_in_word);

		if (other.size && other.data[0] == word.data[0])
			return other;
	}
	return PICK(seed, others);
}

/* Each of these returns the part of `text` that goes, and puts in `out` what takes its place. */

static Str change_word(unsigned *seed, Str text, Buffer *out)
{
	static const char prefixes[][16] = { "undef ", "undef ", "killed ", "dead ", "implicit " };
	static const char suffixes[][32] = {
		".sub0", ".sub1", ".lo16", ".sub0_sub1", ", implicit $exec", ", implicit-def $scc"
	};
	const Str word = some_run(seed, text, is_in_word);

	if (!word.size)
		return word;
	if ((word.data[0] != '%' && word.data[0] != '$') || below(seed, 3))
		put_str(out, like_word(seed, text, word));
	else if (below(seed, 2))
		put_format(out, "%s%.*s", PICK(seed, prefixes).data, STR_ARG(word));
	else
		put_format(out, "%.*s%s", STR_ARG(word), PICK(seed, suffixes).data);
	return word;
}

static Str change_line(unsigned *seed, Str text, Buffer *out)
{
	const Str line = some_run(seed, text, is_in_line), other = some_run(seed, text, is_in_line);

	if (below(seed, 2))
		put_format(out, "%.*s\n%.*s", STR_ARG(line), STR_ARG(other));
	return line;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
	const size_t kind = below(&seed, 8);

	if (!size || kind < 2)
		return LLVMFuzzerMutate(data, size, capacity);

	const Str text = { (const char *)data, size };
	Buffer replacement = {};
	const Str old = (kind == 2 ? change_line : change_word)(&seed, text, &replacement);
	const size_t start = (size_t)(old.data - text.data);

	put_str(&replacement, str_between(str_end(old), str_end(text)));
	if (start + replacement.size <= capacity) {
		memcpy(data + start, buffer_text(&replacement).data, replacement.size);
		size = start + replacement.size;
	}
	buffer_release(&replacement);
	return size;
}
