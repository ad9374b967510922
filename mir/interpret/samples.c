#include "mir/interpret/samples.h"

#include "mir/interpret/number.h"

/*
 * A run draws each value's kind from one palette.  A capital fills a pair of words, and K is
 * the capital of d.
 *
 *   r random bits    s small   t tiny   e an integer edge   d near a constant of the code
 *   f a single       h two halves       D a double          b a run of bits
 *   o one value that the run repeats, so that inputs are equal
 */
static const char palettes[][17] = {
	"rrrseddffhhDSEbo", "ttttTTTTTTssSSoo", "rrrrrrrrrrrrbbss",
	"ffffffhhhhhDDDDo", "ddddddKKKKoooOst", "eeeeeEEEbbsstToO",
	"rrsstteeddfhDKoO", "ssssssssssSSSSSS", "ttttttttdddTTTKr",
};

static const uint32_t edge_words[] = {
	0,	    1,		0xffffffff, 0xfffffffe, 0x7fffffff, 0x80000000,
	0x80000001, 0xffff,	0x10000,    0x8000,	0x7fff,	    0xff,
	0x80,	    0xffff0000, 0x800000,   0xffffff,	0x80008000, 0x7fff7fff,
	0xffff8000, 0x100,	31,	    32,		63,	    64,
};

static const double plain_reals[] = { 0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 8 };

static void add_constant(Arena *arena, Dictionary *dictionary, const Operand *operand)
{
	const OperandInfo *info = opcode_operand(operand->parent->opcode, operand_index(operand));

	/* Tiny values are tried anyway, and most immediates of no class are flags. */
	if (is_imm(operand) && operand->imm >> 1 && info &&
	    (info->classes[0] || info->name == NAME_simm16 ||
	     instr_is(operand->parent, TRAIT_move_immediate)))
		vector_push(arena, dictionary, (uint64_t)operand->imm);
}

void dictionary_add_function(Arena *arena, Dictionary *dictionary, const Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				add_constant(arena, dictionary, operand);
}

/* Lanes cost time, so most runs have few. */
static Lanes sample_exec(uint64_t seed, unsigned run)
{
	const Lanes half = mix(seed, 1), eighth = half & mix(seed, 2) & mix(seed, 3);

	switch (run % 8) {
	case 0:
		return UINT64_MAX;
	case 3:
		return half;
	case 5:
		return lane_bit(seed % 32);
	default:
		return eighth;
	}
}

Samples samples_for_run(uint64_t seed, unsigned run, unsigned wave_size,
			const Dictionary *dictionary)
{
	const uint64_t own_seed = mix(seed, run);
	const Lanes exec = sample_exec(own_seed, run) & low_bits(wave_size);
	const bool lanes_agree = run % 4 == 2;

	/* Lanes that agree cost nothing. */
	return (Samples){ own_seed, dictionary, palettes[run % COUNT_OF(palettes)],
			  !exec || run % 8 == 2 ? low_bits(wave_size) : exec, lanes_agree };
}

/* Mostly of a size at which sums and products neither vanish nor overflow. */
static uint64_t sample_real(unsigned bits, uint64_t chance)
{
	const Format format = { FORMAT_FLOAT, (uint8_t)bits };
	const unsigned fraction_bits = format_fraction_bits(format);
	const uint64_t sign = chance & 8 ? format_sign_bit(format) : 0;
	const uint64_t fraction = mix(chance, 0) & low_bits(fraction_bits);
	const uint64_t infinity = format_infinity(format), rest = chance >> 4;
	const uint64_t specials[] = { 0, infinity, infinity | fraction, fraction };

	switch (chance % 8) {
	case 0:
		return sign | specials[rest % COUNT_OF(specials)];
	case 1:
	case 2:
	case 3:
		return sign | float_encode(format, plain_reals[rest % COUNT_OF(plain_reals)]);
	default:
		return sign | fraction |
		       ((infinity >> (fraction_bits + 1)) - 3 + rest % 8) << fraction_bits;
	}
}

static uint64_t near_constant(const Dictionary *dictionary, uint64_t chance)
{
	static const int distances[] = { 0, 0, 0, 0, 0, 1, 1, -1 };

	if (!dictionary->count)
		return chance % 8;
	return dictionary->items[chance / 8 % dictionary->count] + (uint64_t)distances[chance % 8];
}

static uint64_t sample_of_kind(const Samples *samples, char kind, uint64_t chance)
{
	switch (kind) {
	case 't':
	case 'T':
		return chance % 3;
	case 's':
	case 'S':
		return chance >> 8 & low_bits(2 + chance % 6);
	case 'e':
		return edge_words[chance % COUNT_OF(edge_words)];
	case 'E':
		return (lane_bit(chance % 4 ? 63 - chance % 4 / 2 * 31 : 0) - (chance >> 2 & 1)) ^
		       -(chance >> 3 & 1);
	case 'd':
	case 'K':
		return near_constant(samples->dictionary, chance);
	case 'f':
		return sample_real(32, chance);
	case 'h':
		return sample_real(16, chance) | sample_real(16, chance >> 24) << 16;
	case 'D':
		return sample_real(64, chance);
	case 'b':
		return low_bits(1 + chance % 32) << (chance >> 8 & 31);
	case 'o':
	case 'O':
		return samples->seed & (samples->seed >> 63 ? 7 : UINT64_MAX);
	default:
		return chance;
	}
}

uint32_t sample_word(const Samples *samples, uint64_t array, uint64_t word)
{
	const uint64_t of_pair = mix(samples->seed ^ array, word / 2);
	const char pair_kind = samples->palette[of_pair % 16];

	if (pair_kind < 'a')
		return (uint32_t)(sample_of_kind(samples, pair_kind, of_pair / 16) >>
				  word % 2 * 32);

	const uint64_t of_word = word % 2 ? mix(of_pair, 1) : of_pair;

	return (uint32_t)sample_of_kind(samples, samples->palette[of_word % 16], of_word / 16);
}
