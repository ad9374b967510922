/*
 * Register pressure: how many 32-bit registers the live virtual registers need.  Physical
 * registers do not count, and neither does the room that alignment wastes.
 */
#ifndef MIR_ANALYSIS_PRESSURE_H
#define MIR_ANALYSIS_PRESSURE_H

#include "mir/analysis/liveness.h"

/* Values of the AV classes may yet go to either vector file. */
typedef enum { KIND_SGPR, KIND_VGPR, KIND_AGPR, KIND_AV, KIND_COUNT } RegisterKind;

typedef struct {
	uint32_t of[KIND_COUNT];
} Pressure;

static inline unsigned pressure_sgprs(Pressure pressure)
{
	return pressure.of[KIND_SGPR];
}

/* AV values are expected to end up in VGPRs. */
static inline unsigned pressure_vgprs(Pressure pressure)
{
	return pressure.of[KIND_VGPR] + pressure.of[KIND_AV];
}

static inline unsigned pressure_agprs(Pressure pressure)
{
	return pressure.of[KIND_AGPR];
}

/* What a wave must be given of the vector file, or of each of the two. */
unsigned pressure_vector_share(const Subtarget *target, Pressure pressure);

/* How many waves this pressure alone would allow. */
unsigned pressure_occupancy(const Function *fn, Pressure pressure);

/* Kind by kind. */
Pressure pressure_max(Pressure a, Pressure b);

/* Accounts for a register whose live lanes go from `before` to `after`. */
void pressure_change(Pressure *pressure, const Function *fn, Reg virtual, LaneMask before,
		     LaneMask after);

/* Both arrays go by point. */
typedef struct {
	Pressure *before; /* of what is live on entry */
	Pressure *during; /* of that and the results, which do not reuse operands' registers */
	Pressure highest;
} PressureProfile;

PressureProfile compute_pressure(Arena *arena, const Function *fn, const Liveness *liveness);

/*
 * The pressure during an instruction:
 *
 *	const Liveness liveness = compute_liveness(arena, fn);
 *	const PressureProfile profile = compute_pressure(arena, fn, &liveness);
 *
 *	pressure_vgprs(instr_pressure(&profile, &liveness, instr))
 */
static inline Pressure instr_pressure(const PressureProfile *profile, const Liveness *liveness,
				      const Instr *instr)
{
	const Point point = instr_point(&liveness->numbering, instr);

	return instr_is_debug(instr) ? profile->before[point] : profile->during[point];
}

#endif
