/*
 * Whether each physical register holds a value where it is read.
 *
 * The rule is loose, as register allocation needs it to be.  A definition makes a register and all
 * its parts live, and a kill ends the register and its parts, but not the tuples around it.  A read
 * is sound if the register or any part of it is live.
 */
#include "mir/analysis/callee_saved.h"
#include "mir/verify/verifier.h"

enum { GROUP_HALVES = 64 };

struct PhysicalLiveness {
	/*
	 * Bit n of the spans of half h says that the n + 1 halves from h are live together.  Most
	 * functions name few registers, so a group of halves gets its spans when first named.
	 */
	uint64_t *groups[HALF_COUNT / GROUP_HALVES + 1];
	uint64_t starts[BITSET_WORDS(HALF_COUNT)]; /* the halves whose spans may not be empty */
	uint64_t *leaves_scc;			   /* by block number */
	CalleeSaved saved;
	Arena *arena;
};

static uint64_t *spans_of(PhysicalLiveness *live, unsigned half)
{
	uint64_t **group = &live->groups[half / GROUP_HALVES];

	if (!*group)
		*group = ARENA_ARRAY(live->arena, uint64_t, GROUP_HALVES);
	return &(*group)[half % GROUP_HALVES];
}

static uint64_t spans_up_to(unsigned halves)
{
	return UINT64_MAX >> (WIDEST_HALVES - halves);
}

static void make_live(PhysicalLiveness *live, Reg reg)
{
	for (unsigned half = physical_first_half(reg), left = physical_half_count(reg); left;
	     half++, left--) {
		*spans_of(live, half) |= spans_up_to(left);
		bitset_add(live->starts, half);
	}
}

static void make_dead(PhysicalLiveness *live, Reg reg)
{
	for (unsigned half = physical_first_half(reg), left = physical_half_count(reg); left;
	     half++, left--)
		*spans_of(live, half) &= ~spans_up_to(left);
}

static bool is_partly_live(PhysicalLiveness *live, Reg reg)
{
	for (unsigned half = physical_first_half(reg), left = physical_half_count(reg); left;
	     half++, left--)
		if (*spans_of(live, half) & spans_up_to(left))
			return true;
	return false;
}

static void apply_mask(PhysicalLiveness *live, const Operand *mask)
{
	for_each_bit (half, live->starts, HALF_COUNT) {
		const uint64_t spans = *spans_of(live, half);

		for_each_bit (span, &spans, WIDEST_HALVES) {
			const Reg reg = physical_at(half, span + 1);

			if (!reg || mask_operand_clobbers(mask, reg))
				*spans_of(live, half) &= ~(UINT64_C(1) << span);
		}
	}
}

void physical_liveness_start(Verifier *verifier)
{
	verifier->physical = ARENA_NEW(&verifier->arena, PhysicalLiveness);
	verifier->physical->leaves_scc = bitset_new(&verifier->arena, verifier->fn->block_count);
	verifier->physical->arena = &verifier->arena;
	verifier->physical->saved = callee_saved_regs(verifier->fn);
}

static bool is_allocatable(const Verifier *verifier, Reg reg)
{
	return class_contains(class_allocatable(physical_class(reg)), reg) &&
	       !reg_is_reserved(&verifier->reserved, reg);
}

/* Callee-saved registers that the function never saves hold the caller's values throughout. */
static void receive_unsaved(PhysicalLiveness *live)
{
	for_each_bit (half, live->saved.never_saved, HALF_COUNT) {
		*spans_of(live, half) |= 1;
		bitset_add(live->starts, half);
	}
}

void physical_liveness_enter(Verifier *verifier, const Block *block)
{
	PhysicalLiveness *live = verifier->physical;
	/* While there are PHIs, values cross between blocks in virtual registers. */
	const bool takes_virtual = !has_property(verifier, PROPERTY_NO_PHIS) && block->previous &&
				   !(block->flags & (BLOCK_LANDING_PAD | BLOCK_ASM_BRANCH_TARGET));

	if (!has_property(verifier, PROPERTY_TRACKS_LIVENESS))
		return;
	if (verifier->fn->frame.saved_registers_known)
		receive_unsaved(live);
	for_each (live_in, &block->live_ins) {
		if (!reg_is_physical(live_in->reg)) {
			refuse(verifier, live_in->loc, "a live-in must be a physical register");
			continue;
		}
		make_live(live, live_in->reg);
		if (takes_virtual && is_allocatable(verifier, live_in->reg))
			complain(verifier, live_in->loc,
				 "%s is live into %s; with PHIs, only the entry block may receive "
				 "it",
				 physical_text(verifier, live_in->reg),
				 block_text(verifier, block));
	}
}

void physical_liveness_leave(Verifier *verifier, const Block *block)
{
	PhysicalLiveness *live = verifier->physical;

	if (is_partly_live(live, REG_SCC))
		bitset_add(live->leaves_scc, block->number);
	for_each_bit (half, live->starts, HALF_COUNT)
		*spans_of(live, half) = 0;
	memset(live->starts, 0, sizeof live->starts);
}

/* An implicit operand that names a tuple answers for the tuple's parts. */
static bool is_part_of_implicit_tuple(const Operand *read)
{
	for_each_operand (operand, read->parent)
		if (is_implicit(operand) && is_physical(operand) && operand->reg != read->reg &&
		    physical_contains(operand->reg, read->reg))
			return true;
	return false;
}

static void check_read(Verifier *verifier, const Operand *read)
{
	if (read->reg == REG_EXEC || is_partly_live(verifier->physical, read->reg) ||
	    reg_is_reserved(&verifier->reserved, read->reg) || is_part_of_implicit_tuple(read))
		return;
	(read->reg == REG_SGPR32 ? forgive : complain)(
		verifier, read->loc,
		"%s holds no value here; expected it among the liveins, defined above, or undef",
		operand_text(verifier, read));
}

static void apply_effects(PhysicalLiveness *live, const Instr *first, const Instr *end)
{
	for_each_bundle_operand (operand, first, end)
		if (operand->kind == OPERAND_REG_MASK)
			apply_mask(live, operand);
		else if (is_physical(operand) && !(operand->flags & FLAG_DEBUG) &&
			 (is_dead(operand) || (is_kill(operand) && operand_reads(operand))))
			make_dead(live, operand->reg);
	for_each_bundle_operand (operand, first, end)
		if (is_def(operand) && is_physical(operand) && !is_dead(operand))
			make_live(live, operand->reg);
}

void physical_liveness_step(Verifier *verifier, const Instr *first, const Instr *end)
{
	bool has_effects = false;

	for_each_bundle_operand (operand, first, end) {
		has_effects |= operand->kind == OPERAND_REG_MASK;
		if (!is_physical(operand) || operand->flags & FLAG_DEBUG)
			continue;
		has_effects |= is_def(operand) || is_kill(operand);
		if (operand_reads(operand))
			check_read(verifier, operand);
	}
	if (has_effects)
		apply_effects(verifier->physical, first, end);
}

/* Other registers may arrive in parts, or be reserved; $scc alone can be followed across edges. */
void physical_liveness_finish(Verifier *verifier)
{
	if (!has_property(verifier, PROPERTY_TRACKS_LIVENESS))
		return;
	for_each_block (block, verifier->fn)
		for_each (live_in, &block->live_ins) {
			if (live_in->reg != REG_SCC)
				continue;
			for_each (from, &block->predecessors)
				if (!bitset_has(verifier->physical->leaves_scc, (*from)->number))
					complain(verifier, live_in->loc,
						 "$scc is live into %s but holds no value at the "
						 "end of %s",
						 block_text(verifier, block),
						 block_text(verifier, *from));
			break;
		}
}
