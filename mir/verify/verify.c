/* The walk over a function, and the checks of where an instruction stands. */
#include "mir/verify/verifier.h"

/* What the walk has met, so that checks of rare constructs cost other functions nothing. */
typedef struct {
	bool call_frames, convergence_tokens;
} Sightings;

static void check_flags_and_memory(Verifier *verifier, const Instr *instr)
{
	if (instr->flags & INSTR_NOT_CONVERGENT && !instr_is(instr, TRAIT_convergent))
		complain(verifier, instr->loc,
			 "%s is marked noconvergent, which is only for convergent opcodes",
			 opcode_text(verifier, instr));
	if (instr->annotations && instr_is_debug(instr) &&
	    str_find(instr->annotations->text, STR("debug-instr-number")))
		complain(verifier, instr->loc,
			 "%s has a debug-instr-number, which is only for instructions that compute",
			 opcode_text(verifier, instr));
	for (unsigned i = 0; i < instr->memory_count; i++) {
		const MemoryOperand *memory = &instr->memory[i];

		if (memory->flags & MEMORY_LOAD && !instr_may_load(instr))
			complain(verifier, memory->loc,
				 "this describes a load, but %s does not load",
				 opcode_text(verifier, instr));
		if (memory->flags & MEMORY_STORE && !instr_may_store(instr))
			complain(verifier, memory->loc,
				 "this describes a store, but %s does not store",
				 opcode_text(verifier, instr));
	}
}

static void check_instr(Verifier *verifier, const Instr *instr)
{
	if (!check_shape(verifier, instr))
		return;
	check_flags_and_memory(verifier, instr);
	check_registers(verifier, instr);
	if (opcode_is_target_specific(instr->opcode))
		check_target_instr(verifier, instr);
	else if (instr_is(instr, TRAIT_generic))
		check_generic_instr(verifier, instr);
	else
		check_shared_instr(verifier, instr);
}

static void check_phi_place(Verifier *verifier, const Instr *phi)
{
	if (has_property(verifier, PROPERTY_NO_PHIS))
		refuse(verifier, phi->loc, "found a PHI in a function that is marked noPhis");
	if (phi->previous && !instr_is_phi(phi->previous))
		refuse(verifier, phi->loc,
		       "this PHI follows %s; expected PHIs first in their block",
		       opcode_text(verifier, phi->previous));
	if (phi->flags & INSTR_BUNDLED)
		refuse(verifier, phi->loc, "this PHI is in a bundle; expected it to stand alone");
}

static void check_bundle(Verifier *verifier, const Instr *first, const Instr *end, Sightings *seen)
{
	for (const Instr *instr = first; instr != end; instr = instr->next) {
		if (instr_is_phi(instr))
			check_phi_place(verifier, instr);
		check_instr(verifier, instr);
		seen->call_frames |= instr_is(instr, TRAIT_call_frame_marker);
		seen->convergence_tokens |= instr_is(instr, TRAIT_convergence_token);
	}
	if (has_property(verifier, PROPERTY_TRACKS_LIVENESS)) {
		physical_liveness_step(verifier, first, end);
		virtual_liveness_step(verifier, first, end);
	}
}

static void check_block(Verifier *verifier, const Block *block, Sightings *seen)
{
	const uint32_t earlier_refusals = verifier->refusals;
	const Instr *terminator = nullptr;

	check_edges(verifier, block);
	physical_liveness_enter(verifier, block);
	seen->call_frames |= block->call_frame_size != 0;
	for (const Instr *first = block->first, *end; first; first = end) {
		end = bundle_next(first);
		if (bundle_has(first, TRAIT_terminator))
			terminator = terminator ? terminator : first;
		else if (terminator && terminator->opcode != OP_G_INVOKE_REGION_START)
			complain(verifier, first->loc,
				 "%s follows the terminator %s; expected only terminators from "
				 "there on",
				 opcode_text(verifier, first), opcode_text(verifier, terminator));
		check_bundle(verifier, first, end, seen);
	}
	physical_liveness_leave(verifier, block);
	/* With terminators out of place, what the block's exit should be is anybody's guess. */
	if (verifier->refusals == earlier_refusals && terminator == block_first_terminator(block))
		check_block_exit(verifier, block);
}

static void rank_blocks(Verifier *verifier)
{
	const BlockList *postorder = &verifier->orders.postorder;

	verifier->orders = block_orders(&verifier->arena, verifier->fn);
	verifier->ranks = ARENA_ARRAY(&verifier->arena, uint32_t, verifier->fn->block_count);
	for (uint32_t i = 0; i < postorder->count; i++)
		verifier->ranks[postorder->items[i]->number] = postorder->count - i;
}

static void check_function(Verifier *verifier)
{
	const Function *fn = verifier->fn;
	Sightings seen = {};

	if (has_property(verifier, PROPERTY_NO_VIRTUAL_REGS) && fn->regs.count)
		complain(verifier, fn->loc, "the function is marked noVRegs but has %u of them",
			 fn->regs.count);
	rank_blocks(verifier);
	physical_liveness_start(verifier);
	virtual_liveness_start(verifier);
	for_each_block (block, fn)
		check_block(verifier, block, &seen);
	if (verifier->refusals)
		return;
	physical_liveness_finish(verifier);
	virtual_liveness_finish(verifier);
	check_stack_protector(verifier);
	if (seen.call_frames)
		check_call_frames(verifier);
	if (seen.convergence_tokens)
		check_convergence_tokens(verifier);
}

bool verify_function(const Function *fn, VerifyOptions options, Diagnostics *diagnostics)
{
	Verifier verifier = { .fn = fn,
			      .target = &fn->target,
			      .options = options,
			      .diagnostics = diagnostics,
			      .reserved = reserved_regs(fn) };

	verifier.block_marks = ARENA_ARRAY(&verifier.arena, uint32_t, fn->block_count);
	if (!options.after_pass || check_links(&verifier))
		check_function(&verifier);
	arena_release(&verifier.arena);
	return !verifier.errors;
}
