/* Stages that remove edges and blocks. */
#include "mir/analysis/order.h"
#include "mir/edit_blocks.h"
#include "src/mirreduce/stages.h"

static void cut_edge(Block *block, Block *successor)
{
	for (Instr *phi = successor->first; phi && instr_is_phi(phi); phi = phi->next)
		for (unsigned i = phi->operand_count - 1; i > 1; i -= 2)
			if (phi->operands[i].block == block) {
				instr_remove_operand(phi, i);
				instr_remove_operand(phi, i - 1);
			}
	block_remove_successor(block, successor);
}

static void erase_terminators(Surgery *surgery, Block *block)
{
	for (Instr *instr = block_first_terminator(block), *next; instr; instr = next) {
		next = instr->next;
		surgery_erase(surgery, instr);
	}
}

/* Makes the block lead only to one of its successors or, given nullptr, end the program. */
static void lead_only_to(Surgery *surgery, Block *block, Block *target)
{
	erase_terminators(surgery, block);
	for (uint32_t i = block->successors.count; i--;)
		if (block->successors.items[i].block != target)
			cut_edge(block, block->successors.items[i].block);
	block_normalize_probabilities(block);
	if (target)
		BUILD(cursor_at_end(block), OP_S_BRANCH, block_operand(target));
	else
		BUILD(cursor_at_end(block), OP_S_ENDPGM, imm_operand(0));
}

static void unlink_block(Block *block)
{
	*(block->next ? &block->next->previous : &block->function->last_block) = block->previous;
	block->previous->next = block->next;
}

/* A block that leads to a doomed one goes on to a surviving successor, if it has one. */
static void steer_clear(Surgery *surgery, Block *block, const uint64_t *doomed)
{
	Block *survivor = nullptr;
	bool is_affected = false;

	for_each (edge, &block->successors)
		if (bitset_has(doomed, edge->block->number))
			is_affected = true;
		else
			survivor = edge->block;
	if (is_affected)
		lead_only_to(surgery, block, survivor);
}

static void erase_blocks(Surgery *surgery, const uint64_t *doomed)
{
	for_each_block (block, surgery->fn)
		if (!bitset_has(doomed, block->number))
			steer_clear(surgery, block, doomed);
	for_each_block (block, surgery->fn) {
		if (!bitset_has(doomed, block->number))
			continue;
		lead_only_to(surgery, block, nullptr);
		for_each_instr_safe (instr, block)
			surgery_erase(surgery, instr);
		unlink_block(block);
	}
}

static uint64_t *reachable_blocks(Surgery *surgery)
{
	const BlockOrders orders = block_orders(&surgery->arena, surgery->fn);
	uint64_t *reachable = bitset_new(&surgery->arena, surgery->fn->block_count);

	for_each (block, &orders.preorder)
		bitset_add(reachable, (*block)->number);
	return reachable;
}

/* Blocks that were out of reach before the change stay: they may be what is interesting. */
static void erase_stranded(Surgery *surgery, uint64_t *once_reachable)
{
	const uint64_t *reachable = reachable_blocks(surgery);

	for_each_bit (number, reachable, surgery->fn->block_count)
		bitset_remove(once_reachable, number);
	erase_blocks(surgery, once_reachable);
}

void drop_blocks(Surgery *surgery, Choice *choice)
{
	uint64_t *reachable = reachable_blocks(surgery);
	uint64_t *doomed = bitset_new(&surgery->arena, surgery->fn->block_count);

	for_each_block (block, surgery->fn)
		if (block->previous && is_chosen(choice))
			bitset_add(doomed, block->number);
	erase_blocks(surgery, doomed);
	erase_stranded(surgery, reachable);
}

static bool only_jumps(const Block *block)
{
	const Instr *terminator = block_first_terminator(block);

	return block->successors.count == 1 && (!terminator || terminator->opcode == OP_S_BRANCH);
}

static void take_edges(Surgery *surgery, Choice *choice, bool last)
{
	uint64_t *reachable = reachable_blocks(surgery);

	for_each_block (block, surgery->fn)
		if (block->successors.count && !only_jumps(block) && is_chosen(choice))
			lead_only_to(surgery, block,
				     block->successors.items[last ? block->successors.count - 1 : 0]
					     .block);
	erase_stranded(surgery, reachable);
}

void take_first_edges(Surgery *surgery, Choice *choice)
{
	take_edges(surgery, choice, false);
}

void take_last_edges(Surgery *surgery, Choice *choice)
{
	take_edges(surgery, choice, true);
}

void end_blocks(Surgery *surgery, Choice *choice)
{
	uint64_t *reachable = reachable_blocks(surgery);

	for_each_block (block, surgery->fn) {
		const Instr *terminator = block_first_terminator(block);

		if ((block->successors.count ||
		     (terminator && terminator->opcode != OP_S_ENDPGM)) &&
		    is_chosen(choice))
			lead_only_to(surgery, block, nullptr);
	}
	erase_stranded(surgery, reachable);
}

/* Moving takes an instruction out of its bundle, so the bundles are joined again. */
static void move_all(Block *from, Block *to)
{
	bool joins = false;

	for_each_instr_safe (instr, from) {
		const bool joins_next = instr->flags & INSTR_BUNDLED_WITH_NEXT;

		instr_move(instr, to, nullptr);
		if (joins) {
			instr->previous->flags |= INSTR_BUNDLED_WITH_NEXT;
			instr->flags |= INSTR_BUNDLED_WITH_PREVIOUS;
		}
		joins = joins_next;
	}
}

static void merge_into(Surgery *surgery, Block *block, Block *predecessor)
{
	const bool falls_through =
		block->next && block_has_successor(block, block->next) &&
		!(block->last && bundle_has(bundle_first(block->last), TRAIT_barrier));

	erase_terminators(surgery, predecessor);
	block_remove_successor(predecessor, block);
	if (falls_through)
		BUILD(cursor_at_end(block), OP_S_BRANCH, block_operand(block->next));
	for (Instr *phi = block->first; phi && instr_is_phi(phi); phi = phi->next) {
		instr_truncate_operands(phi, 2);
		instr_set_opcode(phi, OP_COPY);
	}
	move_all(block, predecessor);
	block_transfer_successors(block, predecessor);
	unlink_block(block);
}

void merge_blocks(Surgery *surgery, Choice *choice)
{
	for_each_block (block, surgery->fn) {
		Block *predecessor =
			block->predecessors.count == 1 ? block->predecessors.items[0] : block;

		if (block->previous && predecessor != block && only_jumps(predecessor) &&
		    is_chosen(choice))
			merge_into(surgery, block, predecessor);
	}
}
