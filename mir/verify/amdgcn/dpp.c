/* DPP: which patterns of moving data between lanes each processor has. */
#include "mir/verify/amdgcn/checks.h"

typedef enum { EVERYWHERE, BEFORE_GFX10, FROM_GFX10, FROM_GFX90A } Availability;

typedef struct {
	uint16_t first, last;
	Availability availability;
	char name[16];
} Pattern;

static const Pattern patterns[] = {
	{ 0x000, 0x0ff, EVERYWHERE, "quad_perm" },  { 0x101, 0x10f, EVERYWHERE, "row_shl" },
	{ 0x111, 0x11f, EVERYWHERE, "row_shr" },    { 0x121, 0x12f, EVERYWHERE, "row_ror" },
	{ 0x130, 0x130, BEFORE_GFX10, "wave_shl" }, { 0x134, 0x134, BEFORE_GFX10, "wave_rol" },
	{ 0x138, 0x138, BEFORE_GFX10, "wave_shr" }, { 0x13c, 0x13c, BEFORE_GFX10, "wave_ror" },
	{ 0x140, 0x141, EVERYWHERE, "row_mirror" }, { 0x142, 0x143, BEFORE_GFX10, "row_bcast" },
	{ 0x150, 0x15f, FROM_GFX90A, "row_share" }, { 0x160, 0x16f, FROM_GFX10, "row_xmask" },
};

static bool is_available(const Subtarget *target, Availability availability)
{
	if (target->generation >= GFX10)
		return availability != BEFORE_GFX10;
	return availability == FROM_GFX90A ? subtarget_has(target, FEATURE_gfx90a_insts)
					   : availability != FROM_GFX10;
}

void check_dpp_control(Verifier *verifier, const Instr *instr)
{
	const Operand *control = instr_named(instr, NAME_dpp_ctrl);
	const uint32_t value = (uint32_t)control->imm;
	const Pattern *pattern = patterns;

	while (pattern < patterns + COUNT_OF(patterns) && value > pattern->last)
		pattern++;
	if (pattern == patterns + COUNT_OF(patterns) || value < pattern->first)
		complain_of(verifier, control, "the number of a DPP pattern");
	else if (!is_available(verifier->target, pattern->availability))
		complain_of(verifier, control, "a pattern that %s has, which %s is not",
			    processor_text(verifier), pattern->name);
	else if (pattern->availability != FROM_GFX90A &&
		 opcode_runs_on_double_alu(verifier->target, instr->opcode))
		complain_of(verifier, control, "336 to 351, the only pattern of the 64-bit ALU");
}
