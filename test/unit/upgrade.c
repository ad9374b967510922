/* The tables of older MIR.  In a case, «old|new» marks what changes. */
#include "test/unit/texts.h"

#define BLOCK "name: f\nbody: |\n  bb.0:\n    "
#define EXEC ", implicit $exec"
#define FLOAT ", implicit $mode, implicit $exec"
#define BUFFER_LOAD "$vgpr0 = BUFFER_LOAD_DWORD_OFFSET $sgpr0_sgpr1_sgpr2_sgpr3, 0, 4, "
#define IMAGE "$sgpr0_sgpr1_sgpr2_sgpr3_sgpr4_sgpr5_sgpr6_sgpr7"
#define QUAD "$vgpr0_vgpr1_vgpr2_vgpr3"
#define CALL_FRAME                                                                                 \
	"isSSA: false\nbody: |\n  bb.0:\n    ADJCALLSTACKUP 0, 0, implicit-def $scc\n    "         \
	"ADJCALLSTACKDOWN 0, 0, implicit-def $scc"

typedef struct {
	const char *processor, *text;
} Case;

static const Case certain[] = {
	{ "gfx900", BLOCK BUFFER_LOAD "3«, 0|», 1" EXEC },
	{ "gfx900", BLOCK BUFFER_LOAD "«1, 1, 0, 0|3, 0»" EXEC },
	{ "gfx1010", BLOCK BUFFER_LOAD "«0, 1, 0, 1|6», 1" EXEC },
	{ "gfx900", BLOCK "$vgpr0 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 8, «1, 1|3»" EXEC },
	{ "gfx1010", BLOCK "$vgpr0 = FLAT_LOAD_DWORD $vgpr0_vgpr1, 8, «0, 0, 1|4»" EXEC
			   ", implicit $flat_scr" },
	{ "gfx1010", BLOCK "$sgpr0 = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 8, «1, 1|5»" },
	{ "gfx900", BLOCK "$vgpr0 = IMAGE_LOAD_V1_V1 $vgpr0, " IMAGE
			  ", 1, 0, «0, 1|2», 0, 0, 0, 0, 0" EXEC " :: (load (s32))" },
	{ "gfx90a", BLOCK "BUFFER_WBL2 «|0, »implicit $exec" },
	{ "gfx900", BLOCK "S_ENDPGM«| 0»" },
	{ "gfx900",
	  BLOCK "$vgpr0 = V_MED3_F16_e64 0, $vgpr0, 0, $vgpr1, 0, $vgpr2, 1, 2«|, 0»" FLOAT },
	{ "gfx906",
	  BLOCK "$vgpr0 = V_DOT4_I32_I8 8, $vgpr0, 8, $vgpr1, 8, $vgpr2, 1«, 0, 0|», 0, 0" EXEC },
	{ "gfx906", BLOCK
	  "$vgpr0 = V_DOT2C_I32_I16_e64 «|0, »$vgpr1, «|0, »$vgpr2, «|0, »$vgpr0«|, 0»" EXEC },
	{ "gfx1100", BLOCK "$vgpr0 = V_ADD_I16_e64_dpp $vgpr0«, 0|», $vgpr1«, 0|», $vgpr2, 0, 0, "
			   "1, 15, 15, 1" EXEC },
	{ "gfx1100", BLOCK "$vgpr0 = V_AND_B16«|_fake16»_e64 $vgpr1, $vgpr2" EXEC },
	{ "gfx1100", BLOCK "$vgpr0, $vgpr1 = V_DUAL_MOV_B32_e32_X_MOV_B32_e32«|_gfx11» 0, 1" EXEC },
	{ "gfx1030",
	  BLOCK "GLOBAL_ATOMIC_«FMAX_X2|MAX_F64» $vgpr0_vgpr1, $vgpr2_vgpr3, 0, 0" EXEC },
	{ "gfx900", BLOCK "$sgpr0 = S_QUADMASK_B32 1«|, implicit-def $scc»" },
	{ "gfx900", BLOCK "S_TTRACEDATA«| implicit $m0»" },
	{ "gfx900", BLOCK "$sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, 0, csr_amdgpu«_highregs|»" },
	{ "gfx900", BLOCK "%0:«sreg|sgpr»_256 = IMPLICIT_DEF\n    %1:vgpr_«lo|»16 = IMPLICIT_DEF" },
	{ "gfx900", BLOCK BUFFER_LOAD "0, 0" EXEC " :: (load (s32) from «custom "
				      "\"BufferResource\"|unknown-address» + 4, «|base»align 16)" },
	{ "gfx900", "name: f\nbody: |\n  bb.0 («|machine-block-»address-taken):" },
	{ "gfx900", "name: f\nframeInfo:\n  savePoint: «'%bb.0'|[ { point: '%bb.0' } ]»\n  "
		    "restorePoint: «''|[]»\nbody: |\n  bb.0:" },
	{ "gfx900", "name: f«|\nframeInfo:\n  adjustsStack: true»\n" CALL_FRAME },
	{ "gfx900",
	  "name: f\nframeInfo:«|\n    adjustsStack: true»\n    hasCalls: true\n" CALL_FRAME },
	{ "gfx900", "name: f\nframeInfo:\n  adjustsStack: «false|true»\n" CALL_FRAME },
	{ "gfx900",
	  "name: f\nframeInfo: { hasCalls: true, adjustsStack: «false|true» }\n" CALL_FRAME },
	{ "gfx900", "name: f\nframeInfo: {«| adjustsStack: true,» hasCalls: true }\n" CALL_FRAME },
	{ "", "--- |\n  define void @f() #0 { ret void }\n  attributes #0 = { "
	      "\"target-cpu\"=\"gfx94«1|2»\" \"target-features\"=\"«,|»+xnack\" }" },
};

static const Case with_consent[] = {
	{ "gfx900", BLOCK "%0:sreg_64«|_xexec_xnull» = IMPLICIT_DEF\n    $vgpr0 = "
			  "GLOBAL_LOAD_DWORD_SADDR %0, $vgpr0, 0, 0" EXEC },
	{ "gfx900", BLOCK "%0:sgpr_128«_with_sub1_sub2_sub3|» = IMPLICIT_DEF" },
	{ "gfx1100", BLOCK "$vgpr0 = V_FMAC_F16_«t16|fake16»_e64 0, $vgpr1, 0, $vgpr2, 0, $vgpr0, "
			   "0, 0«, 0|»" FLOAT },
	{ "gfx90a", BLOCK "DS_WRITE2_B32_«gfx9|agpr» $vgpr0, $agpr0, $agpr1, 0, 1, 0" EXEC },
	{ "gfx1100", BLOCK QUAD " = IMAGE_ATOMIC_CMPSWAP_V«2|4»_V1_gfx11 " QUAD ", $vgpr4, " IMAGE
				", 15, 0, 1, 1, 0, 0, 0, 0" EXEC " :: (load store (s64))" },
	{ "gfx900", BLOCK "%0:_(s32) = G_IMPLICIT_DEF\n    %1:_(s32) = G_INTRINSIC«|_CONVERGENT» "
			  "intrinsic(@llvm.amdgcn.readfirstlane), %0" },
	{ "gfx900",
	  BLOCK "INLINEASM &\"\", 1, «1835018|1245194» /* regdef:VGPR_32 */, implicit-def $vgpr0" },
};

static Str side_of(Arena *arena, const char *marked, bool is_new)
{
	Buffer text = {};
	Str rest = str_of(marked);

	for (const char *open; (open = str_find(rest, STR("«")));) {
		const char *close = str_find(rest, STR("»"));
		Str choices = str_between(open + strlen("«"), close);
		const Str old = str_split(&choices, '|');

		put_str(&text, str_between(rest.data, open));
		put_str(&text, is_new ? choices : old);
		rest = str_between(close + strlen("»"), str_end(rest));
	}
	put_format(&text, "%.*s\n", STR_ARG(rest));
	return arena_adopt(arena, &text);
}

/* Loading the old text gives the same function as loading the new, which is up to date. */
static void check_case(Case example, bool needs_consent)
{
	Arena arena = {};
	const TargetFlags target = { .processor = str_of(example.processor) };
	const LoadOptions strict = { target, .refuse_outdated = true };
	const Str old = side_of(&arena, example.text, false),
		  new = side_of(&arena, example.text, true);
	const Outcome upgraded =
		load_text(&arena, (LoadOptions){ target, .consents = needs_consent }, old);
	const Outcome current = load_text(&arena, strict, new);

	ck_assert_msg(upgraded.loaded && current.loaded, "%s%s", upgraded.messages.data,
		      current.messages.data);
	ck_assert_text(upgraded.upgraded, new.data);
	ck_assert_text(upgraded.printed, current.printed.data);
	if (needs_consent)
		ck_assert(!str_equal(
			load_text(&arena, (LoadOptions){ .target = target }, old).upgraded, new));
	else
		assert_refused(strict, old, "this MIR is outdated");
	arena_release(&arena);
}

START_TEST(certain_changes_are_made_on_load)
{
	for (size_t i = 0; i < COUNT_OF(certain); i++)
		check_case(certain[i], false);
}
END_TEST

START_TEST(other_changes_wait_for_consent)
{
	for (size_t i = 0; i < COUNT_OF(with_consent); i++)
		check_case(with_consent[i], true);
}
END_TEST

START_TEST(what_has_no_equivalent_is_refused)
{
	const LoadOptions options = { .consents = true };

	assert_refused(options, STR(BLOCK BUFFER_LOAD "0, 1, 0" EXEC),
		       "this tfe cannot be dropped");
	assert_refused(options, STR(BLOCK "V_SET_INACTIVE_B64"),
		       "use V_SET_INACTIVE_B32 on each half");
	assert_refused(options, STR(BLOCK "%0:vgpr_32 = S_MOV_B32 0"), "expected sreg_32");
}
END_TEST

UNIT_TESTS(certain_changes_are_made_on_load, other_changes_wait_for_consent,
	   what_has_no_equivalent_is_refused)
