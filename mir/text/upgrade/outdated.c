#include "mir/text/upgrade/outdated.h"

#include <fnmatch.h>

#define RENAME(...) { __VA_ARGS__, WHEN_NAME_IS_GONE }
#define TABLE_END { .pattern = nullptr }

static const char double_atomics[] = "the 64-bit FMIN_X2 and FMAX_X2 are now MIN_F64 and MAX_F64";
static const char generic_atomics[] = "these G_AMDGPU_ATOMIC opcodes are now G_ATOMICRMW ones";
static const char whole_registers[] = "16-bit opcodes on whole VGPRs are now the fake16 ones";
static const char swap_width[] = "an image swap's name now gives the width of all its data";

const Rename renamed_opcodes[] = {
	RENAME("*_ATOMIC_FMIN_X2*", "FMIN_X2", "MIN_F64", double_atomics),
	RENAME("*_ATOMIC_FMAX_X2*", "FMAX_X2", "MAX_F64", double_atomics),
	RENAME("G_AMDGPU_ATOMIC_FM[IA][NX]", "AMDGPU_ATOMIC", "ATOMICRMW", generic_atomics),
	RENAME("G_AMDGPU_ATOMIC_INC", "AMDGPU_ATOMIC_INC", "ATOMICRMW_UINC_WRAP", generic_atomics),
	RENAME("G_AMDGPU_ATOMIC_DEC", "AMDGPU_ATOMIC_DEC", "ATOMICRMW_UDEC_WRAP", generic_atomics),
	RENAME("G_AMDGPU_INTRIN_BVH_*", "INTRIN_", "", "the BVH opcode has lost its INTRIN_"),
	RENAME("V_DUAL_*", "", "_gfx11", "dual opcodes now end in their generation"),
	RENAME("DS_*_gfx9", "_gfx9", "", "these DS opcodes have lost their _gfx9"),
	RENAME("S_SETPC_B64_return_gfx", "_gfx", "",
	       "amdgpu_gfx functions now return as others do"),
	RENAME("V_*_B16_*", "_B16", "_B16_fake16", whole_registers),
	RENAME("V_INTERP_*_F16_F32_inreg", "", "_fake16", whole_registers),
	RENAME("IMAGE_ATOMIC_*CMPSWAP_V1_*", "SWAP_V1", "SWAP_V2", swap_width),
	{ "IMAGE_ATOMIC_*CMPSWAP_V2_*", "SWAP_V2", "SWAP_V4", swap_width, WHEN_RESULT_IS_128_BITS },
	{ "V_*_t16_*", "_t16", "_fake16", whole_registers, WHEN_WITHOUT_HALVES },
	{ "DS_*_gfx9", "_gfx9", "_agpr", "DS opcodes on AGPRs now end in _agpr", WHEN_WITH_AGPR },
	TABLE_END,
};

static const char halves[] = "the classes of register halves are now vgpr_16 and sgpr_lo16";

const Rename renamed_classes[] = {
	RENAME("sreg_[1-9]*", "sreg", "sgpr", "scalar tuples wider than 64 bits are now sgpr_N"),
	RENAME("vgpr_lo16", "lo16", "16", halves),
	RENAME("vgpr_hi16", "hi16", "16", halves),
	RENAME("sreg_lo16", "sreg", "sgpr", halves),
	TABLE_END,
};

static const char masks[] = "the masks of preserved registers have new names";

const Rename renamed_masks[] = {
	RENAME("csr_amdgpu_highregs", "_highregs", "", masks),
	RENAME("csr_amdgpu_highregs_with_agprs", "highregs_with_agprs", "gfx90ainsts", masks),
	RENAME("csr_amdgpu_si_gfx_with_agprs", "with_agprs", "gfx90ainsts", masks),
	RENAME("csr_amdgpu_all*", "csr_", "", masks),
	TABLE_END,
};

const Rename renamed_keys[] = {
	RENAME("hasEHCatchret", "Catchret", "ContTarget", "hasEHCatchret is now hasEHContTarget"),
	TABLE_END,
};

const Rename renamed_processors[] = {
	RENAME("gfx940", "0", "2", "gfx940 and gfx941 are now gfx942"),
	RENAME("gfx941", "1", "2", "gfx940 and gfx941 are now gfx942"),
	TABLE_END,
};

static const char policy[] = "glc, slc and dlc are now bits of the one operand cpol";
static const char selects_added[] = "16-bit opcodes now have op_sel";
static const char modifiers_added[] = "these opcodes now have source modifiers";
static const char modifiers_gone[] = "16-bit integer DPP opcodes no longer have source modifiers";

const Reshape reshaped_opcodes[] = {
	{ "*BUFFER_*", "cpol tfe swz", "cpol swz", "buffer opcodes no longer have a tfe operand" },
	{ "*BUFFER_*", "glc slc tfe dlc", "cpol swz", policy },
	{ "*BUFFER_*", "glc slc tfe dlc swz", "cpol swz", policy },
	{ "BUFFER_ATOMIC_*_RTN", "glc slc", "cpol", policy },
	{ "BUFFER_WBL2", "", "cpol", "BUFFER_WBL2 now has a cache policy" },
	{ "[FGS][LC][AOR]*", "glc slc", "cpol", policy }, /* FLAT, GLOBAL and SCRATCH */
	{ "[FGS][LC][AOR]*", "glc slc dlc", "cpol", policy },
	{ "S_*", "glc dlc", "cpol", policy },
	{ "IMAGE_*_gfx10", "dlc glc slc", "cpol", policy },
	{ "IMAGE_*[0-9]_V[0-9]*", "glc slc", "cpol", policy },
	{ "IMAGE_BVH*_RAY_[ns]*", "", "a16", "every BVH opcode now has an a16 operand" },
	{ "V_DOT[48]_*", "clamp op_sel op_sel_hi", "clamp",
	  "integer dot products have no op_sel now" },
	{ "V_*_F16_*e64*", "omod", "omod op_sel", selects_added },
	{ "V_*_fake16_e64*", "omod op_sel", "omod", "fake16 opcodes have no op_sel now" },
	{ "V_CMP*_CLASS_*", "src1", "src1_modifiers src1", modifiers_added },
	{ "V_DOT?C_I32_*_e64", "src0 src1 src2",
	  "src0_modifiers src0 src1_modifiers src1 src2_modifiers src2 clamp", modifiers_added },
	{ "V_*_[IU]16_*e64_dpp", "src0_modifiers src0 src1_modifiers src1", "src0 src1",
	  modifiers_gone },
	{ "V_*_[IU]16_*e64_dpp", "src0_modifiers src0 src1_modifiers src1 src2_modifiers src2",
	  "src0 src1 src2", modifiers_gone },
	{ "V_SET_INACTIVE_B32", "src0 src1", "src0_modifiers src0 src1_modifiers src1 src2",
	  "V_SET_INACTIVE_B32 now has source modifiers and a lane mask" },
	TABLE_END,
};

const Remark widened_opcodes[] = {
	{ "S_BARRIER_SIGNAL_ISFIRST_*", "S_BARRIER_SIGNAL_ISFIRST now reads $scc" },
	{ "S_QUADMASK_B*", "S_QUADMASK now writes $scc" },
	{ "S_GETREG_B32", "S_GETREG_B32 now reads $mode" },
	{ "V_DOT2_BF16_BF16_*", "V_DOT2_BF16_BF16 now reads $mode" },
	{ "S_TTRACEDATA", "S_TTRACEDATA now reads $m0" },
	TABLE_END,
};

static const char rounding[] = "rounding is now an operand of one opcode for all directions";

const Remark retired_opcodes[] = {
	{ "IMAGE_SAMPLE_*_V16*", "an address now has its exact size; choose among V9 to V12" },
	{ "V_SET_INACTIVE_B64", "use V_SET_INACTIVE_B32 on each half" },
	{ "*FPTRUNC_*WARD*", rounding },
	{ "S_???_U64_CO_PSEUDO", "use a 32-bit operation and a carry on each half" },
	{ "BUFFER_LOAD_LDS_*", "no processor has it" },
	{ "BUFFER_LOAD_DWORDX2_LDS_*", "no processor has it" },
	{ "S_SINGLEUSE_VDST", "it was only a hint, so delete it" },
	{ "SI_NON_UNIFORM_BRCOND_PSEUDO", "divergent branches now use SI_IF and SI_LOOP" },
	TABLE_END,
};

bool name_matches(const char *pattern, Str name)
{
	char copy[128] = {};

	if (name.size >= sizeof copy)
		return false;
	if (name.size)
		memcpy(copy, name.data, name.size);
	return fnmatch(pattern, copy, 0) == 0;
}

Str renamed(Arena *arena, const Rename *row, Str name)
{
	const Str part = str_of(row->part);
	Str head = name;

	while (!str_ends_with(head, part))
		head.size--;
	return arena_format(arena, "%.*s%s%.*s", (int)(head.size - part.size), name.data,
			    row->replacement, STR_ARG(str_drop(name, head.size)));
}

const Rename *find_rename(const Rename *table, Str name)
{
	for (const Rename *row = table; row->pattern; row++)
		if (row->condition == WHEN_NAME_IS_GONE && name_matches(row->pattern, name))
			return row;
	return nullptr;
}

const Remark *find_remark(const Remark *table, Str name)
{
	for (const Remark *row = table; row->pattern; row++)
		if (name_matches(row->pattern, name))
			return row;
	return nullptr;
}
