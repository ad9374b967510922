/* The edges between blocks, and whether PHIs and branches agree with them. */
#include "mir/verify/verifier.h"

void check_edges(Verifier *verifier, const Block *block)
{
	const uint32_t listed = ++verifier->mark;
	unsigned landing_pads = 0;

	for_each (edge, &block->successors) {
		uint32_t *mark = &verifier->block_marks[edge->block->number];

		if (*mark == listed)
			refuse(verifier, block->loc, "%s lists the successor %s twice",
			       block_text(verifier, block), block_text(verifier, edge->block));
		*mark = listed;
		landing_pads += (edge->block->flags & BLOCK_LANDING_PAD) != 0;
	}
	if (landing_pads > 1)
		complain(verifier, block->loc, "%s leads to %u landing pads; expected one at most",
			 block_text(verifier, block), landing_pads);
}

void check_phi_inputs(Verifier *verifier, const Instr *phi)
{
	const Block *block = phi->block;
	const uint32_t given = ++verifier->mark;

	for (unsigned i = 2; i < phi->operand_count; i += 2) {
		const Operand *source = &phi->operands[i];

		verifier->block_marks[source->block->number] = given;
		if (!block_has_successor(source->block, block))
			refuse(verifier, source->loc, "%s is not a predecessor of %s",
			       block_text(verifier, source->block), block_text(verifier, block));
	}
	/* Inputs may be left out in a block that never runs. */
	if (!is_reachable(verifier, block))
		return;
	for_each (predecessor, &block->predecessors)
		if (verifier->block_marks[(*predecessor)->number] != given) {
			refuse(verifier, phi->loc, "this PHI has no value for the predecessor %s",
			       block_text(verifier, *predecessor));
			return;
		}
}

/* A block's plain branches.  Either may be nullptr, and with no jump it runs on into the next. */
typedef struct {
	const Instr *conditional, *jump;
} Exit;

/* False if it ends in anything else, such as SI_IF or a return: then its edges are unknown. */
static bool read_exit(const Block *block, Exit *exit)
{
	const Instr *instr = block_first_terminator(block);

	*exit = (Exit){};
	while (instr && instr_is(instr, TRAIT_exec_mask_terminator))
		instr = bundle_next(instr);
	if (instr && instr_is(instr, TRAIT_plain_branch) && instr->opcode != OP_S_BRANCH) {
		exit->conditional = instr;
		instr = bundle_next(instr);
	}
	exit->jump = instr;
	return !instr || instr->opcode == OP_S_BRANCH;
}

static const Block *check_target(Verifier *verifier, const Instr *branch)
{
	if (!branch)
		return nullptr;

	const Operand *target = &branch->operands[0];

	if (!block_has_successor(branch->block, target->block))
		complain(verifier, target->loc, "%s is not among the successors of %s",
			 block_text(verifier, target->block), block_text(verifier, branch->block));
	return target->block;
}

static void check_fall_through(Verifier *verifier, const Instr *conditional)
{
	const Block *block = conditional->block;

	if (!block->next)
		complain(verifier, conditional->loc,
			 "no block follows for when this branch is not taken");
	else if (!block_has_successor(block, block->next))
		complain(verifier, conditional->loc,
			 "%s runs next when this branch is not taken, but is no successor of %s",
			 block_text(verifier, block->next), block_text(verifier, block));
}

void check_block_exit(Verifier *verifier, const Block *block)
{
	const Instr *last = bundle_first(block->last);
	Exit exit;

	if (!read_exit(block, &exit))
		return;

	const Block *taken = check_target(verifier, exit.conditional);
	const Block *otherwise = exit.jump ? check_target(verifier, exit.jump) : block->next;

	if (exit.conditional && !exit.jump)
		check_fall_through(verifier, exit.conditional);
	if (last && bundle_has(last, TRAIT_barrier) != (exit.jump != nullptr))
		complain(
			verifier, last->loc, "%s",
			exit.jump
				? "this follows the S_BRANCH that should end the block"
				: "control never leaves this instruction, yet it is no terminator");
	for_each (edge, &block->successors)
		if (edge->block != taken && edge->block != otherwise &&
		    !(edge->block->flags & (BLOCK_LANDING_PAD | BLOCK_ASM_BRANCH_TARGET)))
			complain(
				verifier, block->loc,
				"%s lists the successor %s, but neither branches nor falls into it",
				block_text(verifier, block), block_text(verifier, edge->block));
}
