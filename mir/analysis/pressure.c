#include "mir/analysis/pressure.h"

#include "mir/target/limits.h"

unsigned pressure_vector_share(const Subtarget *target, Pressure pressure)
{
	/* In a unified file the AGPRs start at a multiple of this. */
	enum { AGPR_ALIGNMENT = 4 };
	const unsigned vgprs = pressure_vgprs(pressure), agprs = pressure_agprs(pressure);

	if (agprs && subtarget_unifies_vector_files(target))
		return (unsigned)round_up(vgprs, AGPR_ALIGNMENT) + agprs;
	return MAX(vgprs, agprs);
}

unsigned pressure_occupancy(const Function *fn, Pressure pressure)
{
	const unsigned by_sgprs = occupancy_with_sgprs(&fn->target, pressure_sgprs(pressure));
	const unsigned by_vgprs =
		occupancy_with_vgprs(&fn->target, fn->info.dynamic_vgpr_block_size,
				     pressure_vector_share(&fn->target, pressure));

	return MIN(by_sgprs, by_vgprs);
}

Pressure pressure_max(Pressure a, Pressure b)
{
	for (RegisterKind kind = 0; kind < KIND_COUNT; kind++)
		a.of[kind] = MAX(a.of[kind], b.of[kind]);
	return a;
}

static void pressure_add(Pressure *sum, Pressure more)
{
	for (RegisterKind kind = 0; kind < KIND_COUNT; kind++)
		sum->of[kind] += more.of[kind];
}

static RegisterKind class_kind(RegClass reg_class)
{
	if (class_is_sgpr(reg_class))
		return KIND_SGPR;
	if (class_is_agpr(reg_class))
		return KIND_AGPR;
	return class_is_av(reg_class) ? KIND_AV : KIND_VGPR;
}

/* Unsigned arithmetic wraps, so a Pressure can also hold a fall.  Generic registers add none. */
void pressure_change(Pressure *pressure, const Function *fn, Reg virtual, LaneMask before,
		     LaneMask after)
{
	const RegClass reg_class = reg_info(fn, virtual)->reg_class;

	if (reg_class)
		pressure->of[class_kind(reg_class)] +=
			lanes_dword_count(after) - lanes_dword_count(before);
}

/* Adds to each point's entry by how much the register raises the pressure there. */
static void add_steps(Pressure *changes, const Function *fn, Reg reg, LiveRange range)
{
	LaneMask lanes = 0;

	for_each (step, &range) {
		pressure_change(&changes[step->from], fn, reg, lanes, step->lanes);
		lanes = step->lanes;
	}
}

/* Several operands of one bundle may write the same lanes. */
static void add_results(Pressure *during, const Function *fn, const Liveness *liveness, Reg reg,
			LaneMask *written)
{
	const Numbering *numbering = &liveness->numbering;

	for_each_def (def, fn, reg)
		written[instr_point(numbering, def->parent)] |= operand_lanes(fn, def);
	for_each_def (def, fn, reg) {
		const Point point = instr_point(numbering, def->parent);
		const LaneMask live = reg_live_lanes(liveness, reg, point);

		pressure_change(&during[point], fn, reg, live, live | written[point]);
		written[point] = 0;
	}
}

PressureProfile compute_pressure(Arena *arena, const Function *fn, const Liveness *liveness)
{
	const Point count = liveness->numbering.count;
	LaneMask *written = ARENA_ARRAY(arena, LaneMask, count);
	PressureProfile profile = { .before = ARENA_ARRAY(arena, Pressure, (size_t)count + 1),
				    .during = ARENA_ARRAY(arena, Pressure, count) };

	for (uint32_t number = 0; number < fn->regs.count; number++) {
		add_steps(profile.before, fn, virtual_reg(number), liveness->ranges[number]);
		add_results(profile.during, fn, liveness, virtual_reg(number), written);
	}
	for (Point point = 0; point < count; point++) {
		pressure_add(&profile.before[point + 1], profile.before[point]);
		pressure_add(&profile.during[point], profile.before[point]);
		profile.highest = pressure_max(profile.highest, profile.during[point]);
	}
	return profile;
}
