/*
 * Whether each virtual register has a value where it is read: every path from the entry defines it,
 * and no path has killed it.
 *
 * The walk sums up what each block does with each register that it mentions.  A read that its own
 * block does not provide for is then followed backwards through the predecessors.  That search ends
 * as soon as dominance promises a definition and no kill can lie behind, which in sound code is
 * nearly always at once, so the cost does not grow with the length of live ranges.
 */
#include "mir/analysis/dominators.h"
#include "mir/verify/verifier.h"

/* What one block does with one register. */
typedef struct Usage {
	struct Usage *earlier; /* of the same register, in another block */
	const Block *block;
	const Operand *exposed; /* the first read that needs a value from outside the block */
	const Operand *kill;
	bool provides; /* it holds a value from this block that no kill has ended */
} Usage;

/* A block that must end with the register live, for the sake of `read`. */
typedef struct {
	const Block *block;
	const Operand *read;
} Demand;

struct VirtualLiveness {
	Usage **usages; /* by register, the latest block first */
	uint64_t *crosses_blocks;
	/* For the search, by block number and by rank. */
	const Usage **usage_in;
	uint32_t *nearest_loop;
	DominatorTree dominators;
	VECTOR(Demand) demands;
};

void virtual_liveness_start(Verifier *verifier)
{
	VirtualLiveness *live = ARENA_NEW(&verifier->arena, VirtualLiveness);

	live->usages = ARENA_ARRAY(&verifier->arena, Usage *, verifier->fn->regs.count);
	live->crosses_blocks = bitset_new(&verifier->arena, verifier->fn->regs.count);
	verifier->virtual = live;
}

static Usage *usage_of(Verifier *verifier, const Operand *operand, const Block *block)
{
	Usage **latest = &verifier->virtual->usages[reg_number(operand->reg)];

	if (!*latest || (*latest)->block != block) {
		Usage *usage = ARENA_NEW(&verifier->arena, Usage);

		usage->earlier = *latest;
		usage->block = block;
		*latest = usage;
	}
	return *latest;
}

static void note_read(Verifier *verifier, const Operand *read, const Block *block)
{
	Usage *usage = usage_of(verifier, read, block);

	if (usage->provides)
		return;
	if (!reg_definition(verifier->fn, read->reg)) {
		complain(verifier, read->loc, "%s is never defined; expected a definition or undef",
			 operand_text(verifier, read));
	} else if (usage->kill) {
		complain(verifier, read->loc, "%s is read after %s, above in the block, killed it",
			 operand_text(verifier, read), opcode_text(verifier, usage->kill->parent));
	} else if (!usage->exposed && !instr_is_phi(read->parent)) {
		usage->exposed = read;
		bitset_add(verifier->virtual->crosses_blocks, reg_number(read->reg));
	}
}

static void note_definition(Verifier *verifier, const Operand *def, const Block *block)
{
	const Operand *newest = reg_first_mention(verifier->fn, def->reg);

	if (!is_dead(def))
		usage_of(verifier, def, block)->provides = true;
	if (has_property(verifier, PROPERTY_SSA) && def != newest)
		refuse(verifier, def->loc, "%s has several definitions; SSA form allows one",
		       operand_text(verifier, def));
}

static void note_ends(Verifier *verifier, const Instr *first, const Instr *end)
{
	for_each_bundle_operand (operand, first, end) {
		const bool kills = is_kill(operand) && operand_reads(operand);

		if (!is_virtual(operand) || operand->flags & FLAG_DEBUG ||
		    !(kills || is_dead(operand)))
			continue;

		Usage *usage = usage_of(verifier, operand, first->block);

		usage->provides = false;
		if (kills)
			usage->kill = operand;
	}
}

void virtual_liveness_step(Verifier *verifier, const Instr *first, const Instr *end)
{
	OperandFlags met = 0;

	for_each_bundle_operand (operand, first, end) {
		if (!is_virtual(operand) || operand->flags & FLAG_DEBUG)
			continue;
		met |= operand->flags;
		if (operand_reads(operand))
			note_read(verifier, operand, first->block);
	}
	if (met & (FLAG_KILL | FLAG_DEAD))
		note_ends(verifier, first, end);
	if (met & FLAG_DEF)
		for_each_bundle_operand (operand, first, end)
			if (is_def(operand) && is_virtual(operand))
				note_definition(verifier, operand, first->block);
}

/*
 * A backward edge spans the ranks from its target to its source.  For each rank, this gives where
 * the innermost span around it starts, or 0.
 */
static uint32_t *find_nearest_loops(Verifier *verifier)
{
	typedef struct {
		uint32_t first, last;
	} Stretch;
	const BlockList *postorder = &verifier->orders.postorder;
	uint32_t *nearest = ARENA_ARRAY(&verifier->arena, uint32_t, postorder->count + 1);
	VECTOR(Stretch) open = {};

	for (uint32_t rank = 1; rank <= postorder->count; rank++) {
		for_each (from, &postorder->items[postorder->count - rank]->predecessors)
			if (block_rank(verifier, *from) >= rank)
				vector_push(&verifier->arena, &open,
					    (Stretch){ rank, block_rank(verifier, *from) });
		while (open.count && vector_last(&open).last < rank)
			open.count--;
		nearest[rank] = open.count ? vector_last(&open).first : 0;
	}
	return nearest;
}

/* Where the search for one register may stop: under `source`, and ranked before `first_risk`. */
typedef struct {
	const Block *source; /* the first block to provide the register, or nullptr */
	uint32_t first_risk; /* no kill reaches an earlier rank without passing `source` */
} Shortcut;

static Shortcut find_shortcut(const Verifier *verifier, const Usage *usages)
{
	Shortcut shortcut = { .first_risk = UINT32_MAX };
	uint32_t source_rank = UINT32_MAX;

	for (const Usage *usage = usages; usage; usage = usage->earlier) {
		const uint32_t rank = block_rank(verifier, usage->block);

		if (usage->provides && rank && rank < source_rank) {
			source_rank = rank;
			shortcut.source = usage->block;
		}
	}
	for (const Usage *usage = usages; usage; usage = usage->earlier) {
		const uint32_t rank = block_rank(verifier, usage->block);
		const bool may_loop_back = verifier->virtual->nearest_loop[rank] > source_rank;

		if (usage->kill && !usage->provides)
			shortcut.first_risk = MIN(shortcut.first_risk, may_loop_back ? 0 : rank);
	}
	return shortcut;
}

static void demand(Verifier *verifier, const Block *block, const Operand *read)
{
	if (verifier->block_marks[block->number] == verifier->mark)
		return;
	verifier->block_marks[block->number] = verifier->mark;
	vector_push(&verifier->arena, &verifier->virtual->demands, (Demand){ block, read });
}

static void demand_of_predecessors(Verifier *verifier, const Block *block, const Operand *read)
{
	for_each (predecessor, &block->predecessors)
		demand(verifier, *predecessor, read);
}

static void meet_demand(Verifier *verifier, Demand wanted, Shortcut shortcut)
{
	const VirtualLiveness *live = verifier->virtual;
	const Usage *usage = live->usage_in[wanted.block->number];
	const uint32_t rank = block_rank(verifier, wanted.block);

	if (usage && usage->provides)
		return;
	if (usage && usage->kill)
		complain(verifier, usage->kill->loc,
			 "%s is killed here, but %s in %s may read it afterwards",
			 operand_text(verifier, usage->kill),
			 opcode_text(verifier, wanted.read->parent),
			 block_text(verifier, wanted.read->parent->block));
	else if (!wanted.block->previous)
		complain(verifier, wanted.read->loc,
			 "a path from the entry gets here without a live definition of %s",
			 operand_text(verifier, wanted.read));
	else if (!shortcut.source || !rank || rank >= shortcut.first_risk ||
		 !block_dominates(&live->dominators, shortcut.source, wanted.block))
		demand_of_predecessors(verifier, wanted.block, wanted.read);
}

static void follow_register(Verifier *verifier, Reg reg)
{
	VirtualLiveness *live = verifier->virtual;
	const Usage *usages = live->usages[reg_number(reg)];
	const Shortcut shortcut = find_shortcut(verifier, usages);

	verifier->mark++;
	for (const Usage *usage = usages; usage; usage = usage->earlier) {
		live->usage_in[usage->block->number] = usage;
		if (usage->exposed)
			demand_of_predecessors(verifier, usage->block, usage->exposed);
	}
	/* A PHI reads its input at the end of the block that it names next. */
	for_each_use (use, verifier->fn, reg)
		if (instr_is_phi(use->parent) && operand_reads(use))
			demand(verifier, use[1].block, use);
	while (live->demands.count)
		meet_demand(verifier, vector_pop(&live->demands), shortcut);
	for (const Usage *usage = usages; usage; usage = usage->earlier)
		live->usage_in[usage->block->number] = nullptr;
}

static void note_phi_inputs(Verifier *verifier, const Instr *phi)
{
	for_each_operand (input, phi) {
		if (is_def(input) || !operand_reads(input))
			continue;
		if (!has_property(verifier, PROPERTY_TRACKS_LIVENESS)) {
			complain(verifier, phi->loc, "a PHI needs 'tracksRegLiveness: true'");
			return;
		}
		if (is_virtual(input) && reg_definition(verifier->fn, input->reg))
			bitset_add(verifier->virtual->crosses_blocks, reg_number(input->reg));
	}
}

void virtual_liveness_finish(Verifier *verifier)
{
	const Function *fn = verifier->fn;
	VirtualLiveness *live = verifier->virtual;

	for_each_block (block, fn)
		for_each_phi (phi, block)
			note_phi_inputs(verifier, phi);
	for_each_bit (number, live->crosses_blocks, fn->regs.count) {
		if (!live->usage_in) {
			live->usage_in =
				ARENA_ARRAY(&verifier->arena, const Usage *, fn->block_count);
			live->nearest_loop = find_nearest_loops(verifier);
			live->dominators = dominator_tree(&verifier->arena, fn);
		}
		follow_register(verifier, virtual_reg(number));
	}
}
