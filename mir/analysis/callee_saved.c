#include "mir/analysis/callee_saved.h"

#include "mir/target/halves.h"

static RegMask convention_mask(const Function *fn)
{
	const bool saves_agprs = subtarget_has(&fn->target, FEATURE_gfx90a_insts);

	switch (fn->ir.convention) {
	case CONVENTION_C:
		return saves_agprs ? MASK_CSR_AMDGPU_GFX90AInsts : MASK_CSR_AMDGPU;
	case CONVENTION_GFX:
	case CONVENTION_GFX_WHOLE_WAVE:
		return saves_agprs ? MASK_CSR_AMDGPU_SI_Gfx_GFX90AInsts : MASK_CSR_AMDGPU_SI_Gfx;
	case CONVENTION_CS_CHAIN_PRESERVE:
		return MASK_CSR_AMDGPU_CS_ChainPreserve;
	default:
		return MASK_CSR_AMDGPU_NoRegs;
	}
}

static void add_promised(const Function *fn, uint64_t *halves)
{
	if (fn->frame.lists_saved_registers) {
		for_each (reg, &fn->frame.saved_registers)
			halves_add(halves, *reg);
		return;
	}
	for (unsigned half = 0; half < HALF_COUNT; half++) {
		const Reg alone = physical_at(half, 1);

		if (alone && mask_preserves(convention_mask(fn), alone))
			bitset_add(halves, half);
	}
}

static void note_saves(CalleeSaved *saved, const FrameObjectList *objects)
{
	for_each (slot, objects) {
		const Reg reg = slot->saved_register;

		if (!reg || !halves_meet(saved->never_saved, reg))
			continue;
		halves_remove(saved->never_saved, reg);
		if (slot->is_restored)
			halves_add(saved->restored, reg);
	}
}

CalleeSaved callee_saved_regs(const Function *fn)
{
	CalleeSaved saved = {};

	if (fn->frame.saved_registers_known) {
		add_promised(fn, saved.never_saved);
		note_saves(&saved, &fn->frame.fixed_objects);
		note_saves(&saved, &fn->frame.objects);
	}
	return saved;
}
