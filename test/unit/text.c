/* Input as people type, save and paste it. */
#include "test/unit/texts.h"

#define KEYS "name: f\n"
#define BLOCK KEYS "body: |\n  bb.0:\n    "
#define MODULE                                                                                     \
	"--- |\n  define void @f(i32 %n) {\n    %sum = add i32 %n, 1\n    ret void\n  }\n  !0 = "  \
	"!{}\n...\n"
#define LOAD "$vgpr0 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0, implicit $exec :: "

static const LoadOptions gfx900 = { .target.processor = { "gfx900", sizeof "gfx900" - 1 } };

START_TEST(untidy_files_give_the_clean_result)
{
	static const char *const spellings[] = {
		"---\nname: body\nbody: |\n  bb.0:\n    S_NOP 0\n    S_NOP 1\n...\n",
		"name: body\nbody: |\n  bb.0:\n    S_NOP 0\n    S_NOP 1",
		"\xef\xbb\xbf---\r\nname: body\r\nbody: |\r\n  bb.0:\r\n    S_NOP 0\r\n    S_NOP "
		"1\r\n",
		"name: body\nframeInfo:\n\tstackSize: 0\nbody: |\n\tbb.0:\n\t\tS_NOP\t0\n\t\tS_NOP "
		"1\n",
		"name: body\nbody:\n  bb.0:\n    S_NOP 0\n    S_NOP 1\n",
		"name: body\nbody: |\nbb.0:\nS_NOP 0\n; one\n# two\nS_NOP 1\nalignment: 1\n",
		"%YAML 1.2\n---\n; caf\xc3\xa9\n{ name: body, body: \"bb.0:\\n S_NOP 0\\n S_NOP "
		"1\" }\n",
		"--- |\n  define void @body() { ret void }\nname: body\nbody: |\n  bb.0:\n    "
		"S_NOP 0\n    S_NOP 1\n",
		"  bb.0:\n    S_NOP 0\n    S_NOP 1\n",
		"S_NOP 0\nS_NOP 1\n",
		"bb.0.loop:\nS_NOP 0, debug-location !7\nDBG_VALUE $noreg, $noreg, !1, "
		"!DIExpression()\nS_NOP 1\n",
	};
	Arena arena = {};
	const Outcome clean = load_text(&arena, gfx900, str_of(spellings[0]));

	ck_assert(str_find(clean.printed, STR("  bb.0:\n    S_NOP 0\n    S_NOP 1\n")));
	for (size_t i = 1; i < COUNT_OF(spellings); i++) {
		const Outcome outcome = load_text(&arena, gfx900, str_of(spellings[i]));

		ck_assert_msg(str_equal(outcome.printed, clean.printed), "%s\n%s", spellings[i],
			      outcome.messages.data);
	}
	arena_release(&arena);
}
END_TEST

START_TEST(refusals_name_place_and_cause)
{
	static const struct {
		const char *text, *message;
	} cases[] = {
		{ "BC\xc0\xde", "1:1: error: this is LLVM bitcode" },
		{ "\xff\xfen", "1:1: error: this file is in UTF-16" },
		{ "name: f\rbody: |\r  bb.0:",
		  "1:1: error: the lines of this file end in a lone CR" },
		{ "; a test\ndefine void @f() {\n  ret void\n}\n", "2:1: error: this is LLVM IR" },
		{ "--- |\n  target triple = \"x86_64--\"\n",
		  "2:20: error: this is MIR for another target" },
		{ "  ---\n  name: f\n", "1:3: error: this '---' is indented" },
		{ BLOCK "$eax = MOV32ri 0", "4:5: error: unknown amdgcn register 'eax'" },
		{ BLOCK "\xc2\xa0S_NOP 0", "4:5: error: here is a no-break space" },
		{ BLOCK "\033[1mS_NOP 0", "4:5: error: here is a terminal's colour code" },
		{ BLOCK "S_NOP 0\nname: g\n", "5:1: error: a second function starts here" },
		{ KEYS "---\n" KEYS, "3:7: error: the file has a function called 'f' already" },
		{ KEYS "stack: &a []\nfixedStack: *a\n", "3:13: error: MIR has no YAML aliases" },
		{ KEYS "stack: [[[[[[[[[[[[\n", "2:9: error: expected keys with values" },
		{ KEYS "# \xc3\xa9\nstak: []\n",
		  "3:1: error: unknown key 'stak'; did you mean 'stack'?" },
		{ KEYS "alignment: 3\n", "2:12: error: expected a power of two" },
		{ KEYS "machineFunctionInfo: { scavengeFI: '%stack.0' }",
		  "%stack.0 is not defined" },
		{ KEYS "isSSA: true\nbody: |\n bb.0:\n  undef %0.sub0:vreg_64 = IMPLICIT_DEF",
		  "5:3: error: the function says 'isSSA: true'" },
		{ BLOCK "S_NOPE 0",
		  "4:5: error: unknown amdgcn opcode 'S_NOPE'; did you mean 'S_NOP'?" },
		{ BLOCK "S_NOP 18446744073709551616", "4:11: error: an operand can be at most" },
		{ BLOCK "%4294967296:vgpr_32 = IMPLICIT_DEF",
		  "4:6: error: a register's number can be at most 4294967295" },
		{ BLOCK "%0 = IMPLICIT_DEF", "4:5: error: %0 is never given a register class" },
		{ BLOCK "%0:vgpr_32 = COPY %0:sreg_32",
		  "4:26: error: %0 is 'sreg_32' here but 'vgpr_32' earlier" },
		{ BLOCK "%0:vs_32 = IMPLICIT_DEF", "4:8: error: class vs_32 is not allocatable" },
		{ BLOCK "$sgpr1_sgpr2 = IMPLICIT_DEF",
		  "4:5: error: there is no register $sgpr1_sgpr2" },
		{ BLOCK "$vgpr0 = V_MOV_B32_e32 0",
		  "4:29: error: V_MOV_B32_e32 needs the operand 'implicit $exec'" },
		{ BLOCK "BUNDLE { bb.1:", "4:12: error: this bundle has no closing '}'" },
		{ KEYS "body: |\n  bb.0: bb.1:",
		  "3:9: error: a block's label must start its line" },
		{ BLOCK "DBG_VALUE $vgpr0, !DIExpression(DW_OP_reg32)",
		  "4:37: error: unknown DWARF name" },
		{ BLOCK "DBG_VALUE $vgpr0, !DIExpression(DW_OP_consts, -1)",
		  "4:51: error: expected a DW_OP or an unsigned number" },
		{ KEYS "constants: [ { id: 0, value: i32 } ]",
		  "2:14: error: a constant needs a type and a value" },
		{ KEYS "constants: [ { id: 0, value: big 1 } ]",
		  "2:14: error: a constant of this type needs an 'alignment'" },
		{ KEYS "callSites: [ { bb: 0, offset: 0 } ]",
		  "2:14: error: amdgcn has no use for this list" },
		{ MODULE "name: f\n  g\n", "the IR module has no function called 'f g'" },
		{ BLOCK "S_BRANCH %bb.1", "4:14: error: %bb.1 is not defined" },
		{ BLOCK "BUNDLE {\n    S_NOP 0", "4:12: error: this bundle has no closing '}'" },
		{ BLOCK "CFI_INSTRUCTION undefined $scc", "4:31: error: DWARF has no number" },
		{ BLOCK LOAD "(load (s32) from %ir.p)", "the file has no IR module" },
		{ MODULE "name: g\n", "8:7: error: the IR module has no function called 'g'" },
		{ MODULE KEYS "stack: [ { id: 0, name: sum, size: 4 } ]",
		  "has no alloca called 'sum'" },
		{ MODULE BLOCK LOAD "(load (s32) from %ir.n, addrspace 1)",
		  "%ir.n is not a pointer" },
		{ MODULE BLOCK "S_NOP 0, debug-location !0",
		  "11:29: error: !0 is not a DILocation" },
		{ MODULE BLOCK "S_NOP 0, debug-location !DILocation(line: 1)",
		  "a location needs a scope" },
		{ MODULE KEYS "machineMetadataNodes: [ '!1 = !{!2}' ]", "node !2 is not defined" },
		{ "--- |\n  define void @f() { ret void }\n  !0 = !DILocation(scope: !0, "
		  "inlinedAt: !0)\n...\n" BLOCK "S_NOP 0, debug-location !0",
		  "locations can nest at most 256 deep" },
		{ MODULE BLOCK "S_NOP 0, debug-location !DILocation(scope: !0, scope: !0)",
		  "11:52: error: the location has this part already" },
		{ MODULE BLOCK "S_NOP 0, debug-location !DILocation(column: 65536, scope: !0)",
		  "11:49: error: a number can be at most 65535" },
		{ MODULE BLOCK LOAD "(load (s32) from `ptr getelementptr (i8, ptr @g, i32 4)`)",
		  "11:115: error: the IR module does not define @g" },
		{ MODULE KEYS "constants: [ { id: 0, value: 'ptr @g' } ]",
		  "9:35: error: the IR module does not define @g" },
		{ BLOCK "S_NOP 0, implicit $ vgpr0", "4:23: error: expected a register's name" },
		{ KEYS "machineFunctionInfo: { numWaveDispatchSGPRs: 65536 }",
		  "2:46: error: this number does not fit in 16 bits" },
		{ BLOCK "S_NOP 0\ncalledGlobals: [ { bb: 0, offset: 0, callee: f, flags: 0 } ]",
		  "5:18: error: block 0 has no call at offset 0" },
		{ BLOCK "S_NOP 0\ncalledGlobals: [ { bb: 0, offset: 1, callee: f, flags: 0 } ]",
		  "5:18: error: block 0 has no call at offset 1" },
		{ BLOCK "S_NOP 0\ncalledGlobals: [ { bb: 1, offset: 0, callee: f, flags: 0 } ]",
		  "5:18: error: block 1 has no call at offset 0" },
		{ MODULE BLOCK "$sgpr30_sgpr31 = SI_CALL undef $sgpr0_sgpr1, @f\n"
			       "calledGlobals: [ { bb: 0, offset: 0, callee: g, flags: 0 } ]",
		  "12:46: error: no global is called 'g'" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_refused(gfx900, str_of(cases[i].text), cases[i].message);
	assert_refused(gfx900, STR(KEYS "\0"), "2:1: error: here is a zero byte");
}
END_TEST

static Str register_list(Arena *arena, uint64_t seed, const char *dash)
{
	static const char *const tails[] = { "class: vgpr_32 }", "class: sreg_64, flags: [  ] }",
					     "class: vgpr_32, preferred-register: '$vgpr3' }",
					     "class: vgpr_32, \n      flags: [ WWM_REG ] }",
					     "class: wrong }" };
	Buffer text = {};

	put_text(&text, KEYS "registers:\n");
	for (unsigned i = 0; i < 12; i++) {
		const unsigned id = (unsigned)random_below(&seed, 1000);

		put_format(&text, "%s{ id: %u, %s\n", dash, id,
			   tails[random_below(&seed, 40) ? random_below(&seed, 4) : 4]);
	}
	put_text(&text, "alignment: 1\n");
	return arena_adopt(arena, &text);
}

/*
 * Only lines in llc's own layout are recognised as repeats, so the other layout is the reference.
 */
START_TEST(repeated_register_lines_read_as_any_others)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		Arena arena = {};
		Outcome usual = load_text(&arena, gfx900, register_list(&arena, seed, "  - "));
		Outcome other = load_text(&arena, gfx900, register_list(&arena, seed, " -  "));

		ck_assert_text(usual.printed, other.printed.data);
		ck_assert(str_equal(str_split(&usual.messages, '\n'),
				    str_split(&other.messages, '\n')));
		arena_release(&arena);
	}
}
END_TEST

/* A damaged file is refused with a position, or else what it prints is a fixed point. */
START_TEST(damaged_files_are_refused_or_print_stably)
{
	static const char sample[] =
		KEYS "registers:\n  - { id: 0, class: vgpr_32 }\n  - { id: 1, class: vgpr_32 }\n"
		     "stack: [ { id: 3, size: 4 } ]\nbody: |\n  bb.0 (align 8):\n"
		     "    successors: %bb.1(0x80000000)\n    liveins: $vgpr0_vgpr1:0x3\n"
		     "    %0 = V_MOV_B32_e32 %stack.3, implicit $exec\n"
		     "    %1 = BUFFER_LOAD_DWORD_OFFSET undef %2:sreg_128, 0, 4, 1, 0, 0, implicit "
		     "$exec\n"
		     "  bb.1:\n    " LOAD "(load (<2 x s16>) from stack + 4, align 8)\n"
		     "    %half:_(s16) = G_FCONSTANT half 0xH3C00\n";
	unsigned loaded_count = 0;

	for (uint64_t seed = 0; seed < 3000; seed++) {
		Arena arena = {};
		char text[sizeof sample];
		uint64_t state = seed;

		memcpy(text, sample, sizeof sample);
		text[random_below(&state, sizeof sample - 1)] =
			sample[random_below(&state, sizeof sample - 1)];

		const Outcome first = load_text(&arena, gfx900, str_of(text));

		if (first.loaded)
			ck_assert_text(load_text(&arena, gfx900, first.printed).printed,
				       first.printed.data);
		else
			ck_assert(str_starts_with(first.messages, STR("in:")));
		loaded_count += first.loaded;
		arena_release(&arena);
	}
	ck_assert_uint_gt(loaded_count, 100);
}
END_TEST

UNIT_TESTS(untidy_files_give_the_clean_result, refusals_name_place_and_cause,
	   repeated_register_lines_read_as_any_others, damaged_files_are_refused_or_print_stably)
