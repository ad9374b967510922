/* Passes that change nothing, and list the function with an analysis beside each instruction. */
#include "mir/analysis/pressure.h"
#include "mir/text/print.h"
#include "passes/pass.h"

static void put_heading(Buffer *out, const char *what, const Function *fn)
{
	put_format(out, "%s of %.*s:\n", what, STR_ARG(fn->name));
}

static void put_block_label(Buffer *out, const Block *block)
{
	put_format(out, "bb.%u:", block->number);
}

static void put_indented(Buffer *out, const Instr *instr)
{
	put_text(out, instr->flags & INSTR_BUNDLED_WITH_PREVIOUS ? "    " : "  ");
	print_instr(out, instr);
}

/* ---- print-liveness ---- */

typedef struct {
	Reg reg;
	LaneMask lanes;
} LaneChange;

typedef VECTOR(LaneChange) ChangeList;

/* For each point, the registers whose live lanes differ from those at the point before. */
static const ChangeList *changes_by_point(Arena *arena, const Function *fn,
					  const Liveness *liveness)
{
	ChangeList *changes = ARENA_ARRAY(arena, ChangeList, (size_t)liveness->numbering.count + 1);

	for (uint32_t number = 0; number < fn->regs.count; number++)
		for_each (step, &liveness->ranges[number])
			vector_push(arena, &changes[step->from],
				    (LaneChange){ virtual_reg(number), step->lanes });
	return changes;
}

/* The registers live at one point, by rising number. */
typedef struct {
	Arena *arena;
	const Function *fn;
	ChangeList live, spare;
} LiveSet;

/* Both lists are in order, so one merge does. */
static void apply_changes(LiveSet *set, const ChangeList *changes)
{
	const ChangeList old = set->live;
	uint32_t kept = 0;

	set->live = set->spare;
	set->live.count = 0;
	set->spare = old;
	for_each (change, changes) {
		for (; kept < old.count && old.items[kept].reg <= change->reg; kept++)
			if (old.items[kept].reg != change->reg)
				vector_push(set->arena, &set->live, old.items[kept]);
		if (change->lanes)
			vector_push(set->arena, &set->live, *change);
	}
	for (; kept < old.count; kept++)
		vector_push(set->arena, &set->live, old.items[kept]);
}

/* "%1" if all of it is live, else its parts: "%1.sub0_sub1 %1.sub3". */
static void put_lanes(Buffer *out, const Function *fn, Reg reg, LaneMask lanes)
{
	while (lanes) {
		const Subreg part = lanes == reg_lanes(fn, reg)
					    ? NO_SUBREG
					    : class_widest_part_within(reg_class(fn, reg), lanes);

		put_char(out, ' ');
		print_reg(out, fn, reg);
		if (part)
			put_format(out, ".%.*s", STR_ARG(subreg_name(part)));
		lanes &= ~subreg_lanes(part);
	}
}

static void put_live_set(Buffer *out, const char *label, const LiveSet *set)
{
	put_text(out, label);
	for_each (entry, &set->live)
		put_lanes(out, set->fn, entry->reg, entry->lanes);
	put_text(out, set->live.count ? "\n" : " none\n");
}

void print_liveness(Pass *pass, Function *fn)
{
	Buffer *out = &pass->diagnostics->text;
	const Liveness liveness = compute_liveness(pass->scratch, fn);
	const ChangeList *changes = changes_by_point(pass->scratch, fn, &liveness);
	LiveSet set = { .arena = pass->scratch, .fn = fn };
	Point point = 0;

	put_heading(out, "Liveness", fn);
	for_each_block (block, fn) {
		apply_changes(&set, &changes[point]);
		put_block_label(out, block);
		put_live_set(out, "  ; live in:", &set);
		for_each_instr (instr, block) {
			put_indented(out, instr);
			if (liveness.numbering.instrs[point] != instr) {
				put_char(out, '\n');
				continue;
			}
			apply_changes(&set, &changes[++point]);
			put_live_set(out, "  ; live after:", &set);
		}
		point++;
	}
}

/* ---- print-pressure ---- */

static void put_pressure(Buffer *out, const Function *fn, Pressure pressure)
{
	put_format(out, "%5u %5u %5u %5u  ", pressure_sgprs(pressure), pressure_vgprs(pressure),
		   pressure_agprs(pressure), pressure_occupancy(fn, pressure));
}

void print_pressure(Pass *pass, Function *fn)
{
	Buffer *out = &pass->diagnostics->text;
	const Liveness liveness = compute_liveness(pass->scratch, fn);
	const PressureProfile profile = compute_pressure(pass->scratch, fn, &liveness);

	put_heading(out, "Register pressure", fn);
	put_text(out, " SGPR  VGPR  AGPR waves\n");
	for_each_block (block, fn) {
		put_pressure(out, fn,
			     profile.before[block_span(&liveness.numbering, block)->first]);
		put_block_label(out, block);
		put_char(out, '\n');
		for_each_instr (instr, block) {
			put_pressure(out, fn, instr_pressure(&profile, &liveness, instr));
			put_indented(out, instr);
			put_char(out, '\n');
		}
	}
	put_pressure(out, fn, profile.highest);
	put_text(out, "highest\n");
}
