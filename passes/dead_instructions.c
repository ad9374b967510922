/*
 * dead-mi-elimination: erase instructions whose results nothing reads and that have no other
 * effect.
 *
 * Blocks are swept from the bottom, successors first, so most dead chains go in one sweep.  A chain
 * that runs against the sweep, around a loop, is followed through its registers instead.
 */
#include "mir/analysis/callee_saved.h"
#include "mir/analysis/order.h"
#include "mir/analysis/reserved.h"
#include "mir/target/halves.h"
#include "passes/pass.h"

typedef struct {
	Pass *pass;
	ReservedRegs reserved;
	CalleeSaved saved;
	/* llc carries this from one block into the next, which keeps a few more instructions. */
	uint64_t live_halves[BITSET_WORDS(HALF_COUNT)];
	uint64_t *writes_no_live_physical; /* by id, once the sweep has passed the instruction */
	uint64_t *explained;		   /* by id */
	InstrList lost_a_user;
} Sweep;

static void add_live_in(Sweep *sweep, const BlockLiveIn *live_in)
{
	const unsigned count = physical_half_count(live_in->reg);

	for (unsigned half = 0; half < count; half++)
		if (count == 1 || live_in->lanes >> (half ^ 1) & 1)
			bitset_add(sweep->live_halves, physical_first_half(live_in->reg) + half);
}

static bool is_free(const Sweep *sweep, Reg physical)
{
	return !halves_meet(sweep->live_halves, physical) &&
	       !reg_is_reserved(&sweep->reserved, physical);
}

/* Each move of a tuple's expansion also lists the tuple, of which it writes only its own part. */
static bool only_names_tuple(const Operand *def)
{
	const Operand *result = def->parent->operands;

	return is_implicit(def) && opcode_is_target_specific(def->parent->opcode) &&
	       is_physical(result) && is_def(result) && !is_implicit(result) &&
	       result->reg != def->reg && physical_contains(def->reg, result->reg);
}

static void step_over(Sweep *sweep, const Instr *instr)
{
	for_each_operand (operand, instr) {
		if (is_physical(operand) && is_def(operand) && !only_names_tuple(operand))
			halves_remove(sweep->live_halves, operand->reg);
		if (operand->kind != OPERAND_REG_MASK)
			continue;
		for_each_bit (half, sweep->live_halves, HALF_COUNT) {
			const Reg alone = physical_at((unsigned)half, 1);

			if (!alone || mask_operand_clobbers(operand, alone))
				bitset_remove(sweep->live_halves, half);
		}
	}
	for_each_operand (operand, instr)
		if (is_physical(operand) && operand_reads(operand))
			halves_add(sweep->live_halves, operand->reg);
}

static bool writes_live_physical(const Sweep *sweep, const Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_physical(operand) && is_def(operand) && !is_free(sweep, operand->reg))
			return true;
	return false;
}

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
	if (instr_is_inline_asm(instr) || instr->opcode == OP_FAKE_USE ||
	    instr->opcode == OP_LOCAL_ESCAPE || instr->opcode == OP_JUMP_TABLE_DEBUG_INFO)
		return false;
	return instr->opcode == OP_LIFETIME_START || instr->opcode == OP_LIFETIME_END ||
	       instr_is_phi(instr) || instr_is_pure(instr);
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

static void add_live_outs(Sweep *sweep, Block *block)
{
	const bool returns = block->last && bundle_has(bundle_first(block->last), TRAIT_return);

	for_each (edge, &block->successors)
		for_each (live_in, &edge->block->live_ins)
			add_live_in(sweep, live_in);
	if (block->function->frame.saved_registers_known)
		for (size_t i = 0; i < COUNT_OF(sweep->live_halves); i++)
			sweep->live_halves[i] |= sweep->saved.never_saved[i] |
						 (returns ? sweep->saved.restored[i] : 0);
}

static bool sweep_block(Sweep *sweep, Block *block)
{
	bool erased = false;

	add_live_outs(sweep, block);
	for (Instr *instr = bundle_first(block->last), *earlier; instr; instr = earlier) {
		earlier = bundle_first(instr->previous);
		if (!writes_live_physical(sweep, instr)) {
			bitset_add(sweep->writes_no_live_physical, instr->id);
			erased |= try_erasing(sweep, instr);
		}
		if (instr->block)
			step_over(sweep, instr);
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
			.reserved = reserved_regs(fn),
			.saved = callee_saved_regs(fn),
			.writes_no_live_physical = bitset_new(pass->scratch, fn->instr_count),
			.explained = bitset_new(pass->scratch, fn->instr_count) };

	for (bool again = true; again;) {
		bool erased = false;

		memset(sweep.live_halves, 0, sizeof sweep.live_halves);
		for_each (block, &blocks)
			erased |= sweep_block(&sweep, *block);
		/* In SSA form only an erasure behind the sweep can have freed a physical register.
		 */
		again = follow_lost_users(&sweep) || (erased && !(fn->properties & PROPERTY_SSA));
	}
}
