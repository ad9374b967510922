/*
 * dead-mi-elimination: erase instructions whose results nothing reads and that have no other
 * effect.
 *
 * Blocks are swept from the bottom, successors first, so most dead chains go in one sweep.  A chain
 * that runs against the sweep, around a loop, is followed through its registers instead.
 */
#include "mir/analysis/order.h"
#include "passes/dead_instructions/live_physical.h"
#include "passes/pass.h"

typedef struct {
	Pass *pass;
	LivePhysical live;
	uint64_t *writes_no_live_physical; /* by id, once the sweep has passed the instruction */
	uint64_t *explained;		   /* by id */
	InstrList lost_a_user;
} Sweep;

static bool feeds_another(const Function *fn, const Instr *instr)
{
	for_each_operand (operand, instr) {
		if (!is_def(operand) || is_dead(operand))
			continue;
		for_each_real_use (use, fn, operand->reg)
			if (use->parent != instr)
				return true;
	}
	return false;
}

static const char *effect_of(const Instr *instr)
{
	if (instr_may_store(instr))
		return "it stores to memory";
	if (instr_may_raise_fp_exception(instr))
		return "it may raise a floating-point exception, having no nofpexcept flag";
	if (instr_may_load(instr) && !instr_has_side_effects(instr) && !instr_is_inline_asm(instr))
		return "its load is volatile or ordered, or has no memory operand to say otherwise";
	return "it has side effects";
}

static bool is_removable(const Instr *instr)
{
	return !instr_is(instr, TRAIT_stays_unread) &&
	       (instr_is(instr, TRAIT_goes_unread) || instr_is_pure(instr));
}

static void note_lost_users(Sweep *sweep, const Instr *instr)
{
	const Function *fn = sweep->pass->fn;

	for_each_operand (operand, instr) {
		Instr *source = is_use(operand) ? reg_definition(fn, operand->reg) : nullptr;

		if (source && bitset_has(sweep->writes_no_live_physical, source->id))
			vector_push(sweep->pass->scratch, &sweep->lost_a_user, source);
	}
}

RULE("dead-mi-elimination", erase_unused, "erase an instruction whose results nothing reads");
static Verdict erase_unused(Sweep *sweep, Instr *instr)
{
	if (is_removable(instr)) {
		note_lost_users(sweep, instr);
		bundle_erase(instr);
		return APPLIED;
	}
	if (!instr_explicit_def_count(instr) || bitset_has(sweep->explained, instr->id))
		return UNRELATED;
	bitset_add(sweep->explained, instr->id);
	return DECLINE(sweep->pass, "nothing reads its result, but %s", effect_of(instr));
}

static bool try_erasing(Sweep *sweep, Instr *instr)
{
	return !feeds_another(sweep->pass->fn, instr) &&
	       TRY_WITH(sweep->pass, erase_unused, instr, sweep, instr);
}

static bool sweep_block(Sweep *sweep, Block *block)
{
	bool erased = false;

	add_live_outs(&sweep->live, block);
	for (Instr *instr = bundle_first(block->last), *earlier; instr; instr = earlier) {
		earlier = bundle_first(instr->previous);
		if (!writes_live_physical(&sweep->live, instr)) {
			bitset_add(sweep->writes_no_live_physical, instr->id);
			erased |= try_erasing(sweep, instr);
		}
		if (instr->block)
			step_back_over(&sweep->live, instr);
	}
	return erased;
}

static bool follow_lost_users(Sweep *sweep)
{
	bool erased = false;

	while (sweep->lost_a_user.count) {
		Instr *instr = vector_pop(&sweep->lost_a_user);

		erased |= instr->block && try_erasing(sweep, instr);
	}
	return erased;
}

void eliminate_dead_instructions(Pass *pass, Function *fn)
{
	const BlockList blocks = block_orders(pass->scratch, fn).postorder;
	Sweep sweep = { .pass = pass,
			.live.reserved = reserved_regs(fn),
			.live.saved = callee_saved_regs(fn),
			.writes_no_live_physical = bitset_new(pass->scratch, fn->instr_count),
			.explained = bitset_new(pass->scratch, fn->instr_count) };

	for (bool again = true; again;) {
		bool erased = false;

		memset(sweep.live.halves, 0, sizeof sweep.live.halves);
		for_each (block, &blocks)
			erased |= sweep_block(&sweep, *block);
		/* In SSA form, only an erasure behind the sweep frees a physical register. */
		again = follow_lost_users(&sweep) || (erased && !(fn->properties & PROPERTY_SSA));
	}
}
