/* The interpreter against answers worked out from the ISA manuals, and against C's arithmetic. */
#include <inttypes.h>
#include <math.h>

#include "mir/interpret/compare.h"
#include "mir/interpret/number.h"
#include "test/unit/functions.h"

#define EXEC ", implicit $exec"
#define MODE ", implicit $mode, implicit $exec"

/* `instr` reads %a, %b and %c, and gives %r. */
typedef struct {
	const char *processor, *instr;
	uint32_t a, b, c, result;
} Answer;

static const Answer answers[] = {
	{ "gfx900", "V_SUBREV_U32_e32 %a, %b" EXEC, 3, 10, 0, 7 },
	{ "gfx900", "V_SUB_U32_e64 %a, %b, 1" EXEC, 3, 10, 0, 0 },
	{ "gfx900", "V_ADD_I32_e64 %a, %b, 1" EXEC, 0x7ffffff0, 99, 0, 0x7fffffff },
	{ "gfx900", "V_ASHRREV_I32_e32 %a, %b" EXEC, 36, 0x80000000, 0, 0xf8000000 },
	{ "gfx900", "V_MUL_I32_I24_e32 %a, %b" EXEC, 0x12ffffff, 5, 0, 0xfffffffb },
	{ "gfx900", "V_MUL_HI_U32_e64 %a, %b" EXEC, 0xffffffff, 0xffffffff, 0, 0xfffffffe },
	{ "gfx900", "V_BFE_I32_e64 %a, %b, %c" EXEC, 0xa50, 8, 4, 0xfffffffa },
	{ "gfx900", "V_ALIGNBIT_B32_e64 %a, %b, %c" EXEC, 0x11223344, 0x55667788, 8, 0x44556677 },
	{ "gfx900", "V_PERM_B32_e64 %a, %b, %c" EXEC, 0x11223344, 0x5566f788, 0x07000c08,
	  0x118800ff },
	{ "gfx900", "V_FFBH_U32_e32 %a" EXEC, 0x8000, 0, 0, 16 },
	{ "gfx900", "V_MED3_I32_e64 %a, %b, %c" EXEC, 7, 0xffffffff, 3, 3 },

	/* -|2| * 3 + 1; then clamp, which takes a NaN to zero */
	{ "gfx900", "V_FMA_F32_e64 3, %a, 0, %b, 0, %c, 0, 0" MODE, 0x40000000, 0x40400000,
	  0x3f800000, 0xc0a00000 },
	{ "gfx900", "V_ADD_F32_e64 0, %a, 0, %b, 1, 0" MODE, 0x3f400000, 0x3f400000, 0,
	  0x3f800000 },
	{ "gfx900", "V_ADD_F32_e64 0, %a, 0, %b, 1, 0" MODE, 0x7fc00000, 0, 0, 0 },
	/* (1 + 2^-12)^2 - 1 keeps its last bit only if fused */
	{ "gfx900", "V_FMA_F32_e64 0, %a, 0, %a, 1, %b, 0, 0" MODE, 0x3f800800, 0x3f800000, 0,
	  0x3a000400 },
	{ "gfx900", "V_MAD_F32_e64 0, %a, 0, %a, 1, %b, 0, 0" MODE, 0x3f800800, 0x3f800000, 0,
	  0x3a000000 },
	/* omod waits for IEEE mode to be off */
	{ "gfx900", "V_ADD_F32_e64 0, %a, 0, %a, 0, 1" MODE, 0x3f800000, 0, 0, 0x40000000 },
	{ "gfx900", "V_MIN_F32_e32 %a, %b" MODE, 0, 0x80000000, 0, 0x80000000 },
	{ "gfx900", "V_CVT_I32_F32_e32 %a" MODE, 0xff800000, 0, 0, 0x80000000 },
	{ "gfx900", "V_CVT_F32_F16_e32 %a" MODE, 0xffff0001, 0, 0, 0x33800000 },

	/* Halves: fiji clears the other one; op_sel swaps and neg_hi negates */
	{ "fiji", "V_ADD_F16_e32 %a, %b" MODE, 0x12343c00, 0x56784000, 0, 0x4200 },
	{ "gfx900", "V_PK_ADD_U16 4, %a, 8, %b, 0, 0, 0, 0, 0" EXEC, 0x00010002, 0x00100020, 0,
	  0x00120021 },
	{ "gfx900", "V_PK_MUL_F16 10, %a, 8, %b, 0, 0, 0, 0, 0" MODE, 0x40004000, 0x42004400, 0,
	  0xc6004800 },
	{ "gfx900", "V_PK_ADD_U16 8, %a, 8, 5, 0, 0, 0, 0, 0" EXEC, 0x00010002, 0, 0, 0x00010007 },
	/* The half 1.0 is an inline constant, which a 32-bit source reads as the single 1.0 */
	{ "gfx1030", "V_FMA_MIX_F32 12, %a, 0, 15360, 0, %b, 0, 0, 0" MODE, 0x40000000, 0x3f800000,
	  0, 0x40400000 },

	/* SDWA: byte 1 with its sign, plus word 1; then into byte 2, with its sign above */
	{ "gfx900", "V_ADD_U32_sdwa 16, %a, 0, %b, 0, 6, 0, 1, 5" EXEC, 0xfe00, 0x00050000, 0, 3 },
	{ "gfx900", "V_MOV_B32_sdwa 0, %a, 0, 2, 1, 6" EXEC, 0x1280, 0, 0, 0xff800000 },
	/* DPP: no row is enabled, so the old value stays */
	{ "gfx900", "V_MOV_B32_dpp %a, %b, 228, 0, 15, 1" EXEC, 5, 6, 0, 5 },
};

static Agreement compare_bodies(const char *processor, Str first, Str second)
{
	Arena arena = {};
	Loaded before, after;

	load_body(&before, processor, "", first);
	load_body(&after, processor, "", second);

	const Agreement agreement = compare_functions(&arena, before.fn, after.fn, 0).agreement;

	unload(&before);
	unload(&after);
	arena_release(&arena);
	return agreement;
}

static bool may_give(const Answer *answer, uint32_t result)
{
	Arena arena = {};
	const Str computed = arena_format(&arena,
					  "%%a:vgpr_32 = V_MOV_B32_e32 %" PRIu32 EXEC "\n"
					  "%%b:vgpr_32 = V_MOV_B32_e32 %" PRIu32 EXEC "\n"
					  "%%c:vgpr_32 = V_MOV_B32_e32 %" PRIu32 EXEC "\n"
					  "%%r:vgpr_32 = %s\nS_ENDPGM 0, implicit %%r",
					  answer->a, answer->b, answer->c, answer->instr);
	const Str stated = arena_format(
		&arena, "%%r:vgpr_32 = V_MOV_B32_e32 %" PRIu32 EXEC "\nS_ENDPGM 0, implicit %%r",
		result);
	const bool agrees = compare_bodies(answer->processor, computed, stated) == AGREEMENT_AGREED;

	arena_release(&arena);
	return agrees;
}

static void check_answer(const Answer *answer, unsigned wrong_bit)
{
	ck_assert_msg(may_give(answer, answer->result), "%s is not %#" PRIx32, answer->instr,
		      answer->result);
	ck_assert_msg(!may_give(answer, answer->result ^ 1u << wrong_bit), "%s leaves bit %u open",
		      answer->instr, wrong_bit);
}

START_TEST(gives_the_manuals_answers)
{
	for (size_t i = 0; i < COUNT_OF(answers); i++) {
		check_answer(&answers[i], 0);
		check_answer(&answers[i], 31);
	}
}
END_TEST

START_TEST(integers_match_c)
{
	uint64_t seed = 1;

	for (int round = 0; round < 25; round++) {
		const uint32_t a = (uint32_t)random_below(&seed, UINT64_C(1) << 32);
		const uint32_t b = (uint32_t)random_below(&seed, UINT64_C(1) << (1 + round));
		const uint32_t c = (uint32_t)random_below(&seed, UINT64_C(1) << 32);
		const Answer cases[] = {
			{ "gfx900", "V_ADD3_U32_e64 %a, %b, %c" EXEC, a, b, c, a + b + c },
			{ "gfx900", "V_MUL_LO_U32_e64 %a, %c" EXEC, a, b, c, a * c },
			{ "gfx900", "V_LSHL_OR_B32_e64 %a, %b, %c" EXEC, a, b, c, a << b % 32 | c },
			{ "gfx900", "V_BFI_B32_e64 %a, %b, %c" EXEC, a, b, c, (a & b) | (~a & c) },
			{ "gfx900", "V_MAX_I32_e32 %a, %c" EXEC, a, b, c,
			  (int32_t)a > (int32_t)c ? a : c },
			{ "gfx900", "V_MAD_U32_U24_e64 %a, %b, %c, 0" EXEC, a, b, c,
			  (a & 0xffffff) * (b & 0xffffff) + c },
			{ "fiji", "V_SUB_U16_e32 %a, %b" EXEC, a, b, c, (a - b) & 0xffff },
		};

		for (size_t i = 0; i < COUNT_OF(cases); i++)
			check_answer(&cases[i], (unsigned)random_below(&seed, 32));
	}
}
END_TEST

START_TEST(halves_round_to_nearest_even)
{
	const Format half = { FORMAT_FLOAT, 16 };

	for (uint64_t bits = 0; bits + 1 < format_infinity(half); bits++) {
		const double low = float_decode(half, bits);
		const double middle = (low + float_decode(half, bits + 1)) / 2;

		if (float_encode(half, -low) != (bits | 0x8000) ||
		    float_encode(half, middle) != bits + bits % 2 ||
		    float_encode(half, nextafter(middle, INFINITY)) != bits + 1 ||
		    half_toward_zero(middle) != bits)
			ck_abort_msg("wrong between %#" PRIx64 " and the next half", bits);
	}
	ck_assert_uint_eq(float_encode(half, 65520), format_infinity(half));
}
END_TEST

UNIT_TESTS(gives_the_manuals_answers, integers_match_c, halves_round_to_nearest_even)
