/*
 * Replace each PHI by copies, which takes the function out of SSA form.
 *
 * The inputs meet in a new register, written at the end of each predecessor and copied to the
 * PHI's result at the top of the block.  The extra register keeps the PHIs of one block
 * simultaneous, and keeps a copy on one edge from being seen along another.  No edge is split.
 */
#include "mir/analysis/opening.h"
#include "mir/support/map.h"
#include "passes/pass.h"

#define PHI_RULE(name, description) RULE("phi-node-elimination", name, description)

typedef struct {
	const Instr *phi;
	Reg meeting;
} LoweredPhi;

typedef struct {
	Pass *pass;
	Function *fn;
	/* Of the block at hand */
	Instr *last_phi;
	Instr *last_opening; /* the last of its PHIs and the instructions that must follow them */
	bool all_edges_are_critical;

	const Instr **served; /* by block number: the PHI whose input the block copied last */
	Map by_inputs;	      /* indices of `lowered`, plus one */
	VECTOR(LoweredPhi) lowered;
	InstrList undefined_inputs;
} Lowering;

/* ---- Where the copies go ---- */

/* After the block's opening, or ahead of the first reader of the result if that precedes `stop`. */
static Cursor place_for_result(const Lowering *lowering, const Instr *phi, const Instr *stop)
{
	for (Instr *instr = lowering->last_phi->next; instr != stop; instr = bundle_next(instr))
		if (instr_find_use(instr, phi->operands[0].reg)) {
			/* Nothing but terminators may follow a terminator. */
			if (bundle_has(instr, TRAIT_terminator))
				instr = block_first_terminator(phi->block);
			return cursor_at(phi->block, instr, phi);
		}
	return cursor_at(phi->block, bundle_next(lowering->last_opening), phi);
}

/* An edge to a landing pad or an asm goto target leaves from the middle of the block. */
static Instr *early_exit(const Block *from, const Block *to, Reg input)
{
	for (Instr *instr = bundle_first(from->last); instr;
	     instr = bundle_first(instr->previous)) {
		if (instr_find_def(instr, input))
			return skip_opening(bundle_next(instr));
		if (instr->opcode == OP_INLINEASM_BR ||
		    (to->flags & BLOCK_LANDING_PAD && bundle_has(instr, TRAIT_call)))
			return skip_opening(instr);
	}
	return skip_opening(from->first);
}

static Cursor place_for_input(const Instr *phi, const Block *to, const Operand *input)
{
	Block *from = input[1].block;

	if (to->flags & (BLOCK_LANDING_PAD | BLOCK_ASM_BRANCH_TARGET))
		return cursor_at(from, early_exit(from, to, input->reg), phi);
	return cursor_at(from, block_first_terminator(from), phi);
}

/* ---- The copies ---- */

/* Whether nothing but IMPLICIT_DEF, or `ignored`, gives it a value. */
static bool is_undefined(const Function *fn, const Operand *input, const Instr *ignored)
{
	if (!is_undef(input))
		for_each_def (def, fn, input->reg)
			if (def->parent->opcode != OP_IMPLICIT_DEF && def->parent != ignored)
				return false;
	return true;
}

static void copy_input(const Lowering *lowering, Cursor at, Reg meeting, const Operand *input)
{
	const Operand source = reg_operand(input->reg, input->subreg, 0);
	const Instr *writer = reg_definition(lowering->fn, input->reg);

	at = cursor_without_debug_location(at);
	if (!writer || writer->block != at.block || !instr_is(writer, TRAIT_terminator)) {
		build_copy(at, meeting, source);
		return;
	}

	/* SI_IF and its like give a lane mask, which only another terminator can then copy. */
	const bool is_wide = class_bits(operand_class(lowering->fn, input)) == 64;

	at.before = bundle_next(writer);
	BUILD(at, is_wide ? OP_S_MOV_B64_term : OP_S_MOV_B32_term, def_operand(meeting), source,
	      reg_operand(REG_EXEC, NO_SUBREG, FLAG_IMPLICIT));
}

/* A predecessor that the PHI names twice gets one copy, of its last input. */
static void copy_inputs(Lowering *lowering, const Instr *phi, const Block *block, Reg meeting)
{
	for (unsigned count = (phi->operand_count - 1) / 2; count--;) {
		const Operand *input = &phi->operands[1 + 2 * count];
		const Instr **served = &lowering->served[input[1].block->number];

		if (*served == phi)
			continue;
		*served = phi;

		const Cursor at = place_for_input(phi, block, input);
		Instr *writer = reg_definition(lowering->fn, input->reg);

		if (!is_undefined(lowering->fn, input, nullptr)) {
			copy_input(lowering, at, meeting, input);
			continue;
		}
		/* The register must still be written on every path. */
		BUILD(at, OP_IMPLICIT_DEF, def_operand(meeting));
		if (writer && writer->opcode == OP_IMPLICIT_DEF)
			vector_push(lowering->pass->scratch, &lowering->undefined_inputs, writer);
	}
}

/* When the opening is just this PHI, llc puts the copy off until the block first reads it. */
static void replace_by_copy(const Lowering *lowering, Instr *phi, Reg meeting)
{
	const Instr *stop =
		phi == lowering->last_opening ? nullptr : bundle_next(lowering->last_opening);

	build_copy(place_for_result(lowering, phi, stop), phi->operands[0].reg,
		   use_operand(meeting));
	instr_erase(phi);
}

/* ---- Rules ---- */

/* %2 = PHI undef %0, %bb.0, undef %1, %bb.1   =>   %2 = IMPLICIT_DEF */
PHI_RULE(lower_undefined_phi, "replace a PHI whose inputs are all undefined by IMPLICIT_DEF");
static Verdict lower_undefined_phi(const Lowering *lowering, Instr *phi)
{
	for_each_input (input, phi)
		if (!is_undefined(lowering->fn, input, phi))
			return DECLINE(lowering->pass, "%s has a value",
				       describe_reg(lowering->pass, input->reg));
	BUILD(place_for_result(lowering, phi, bundle_next(lowering->last_opening)), OP_IMPLICIT_DEF,
	      def_operand(phi->operands[0].reg));
	instr_erase(phi);
	return APPLIED;
}

static Str inputs_as_key(Arena *arena, const Instr *phi)
{
	const size_t size = 3 * sizeof(uint32_t) * (phi->operand_count / 2);
	uint32_t *words = arena_allocate(arena, size), *word = words;

	for_each_input (input, phi) {
		*word++ = input->reg;
		*word++ = input->subreg;
		*word++ = input[1].block->number;
	}
	return (Str){ (const char *)words, size };
}

/* Two blocks that the same branches lead to, as tail duplication leaves them, can share copies. */
PHI_RULE(share_copies, "let a PHI use the copies made for an earlier one with the same inputs");
static Verdict share_copies(Lowering *lowering, Instr *phi)
{
	Pass *pass = lowering->pass;

	if (!lowering->all_edges_are_critical)
		return UNRELATED;

	const uint32_t *index = map_find(&lowering->by_inputs, inputs_as_key(pass->scratch, phi));

	if (!index)
		return DECLINE(pass, "no earlier PHI has the same inputs");
	assert(lowering->lowered.items && "the map holds only indices of lowered PHIs");

	const LoweredPhi *earlier = &lowering->lowered.items[*index - 1];

	if (class_is_sgpr(reg_class(lowering->fn, phi->operands[0].reg)) &&
	    class_has_vector_registers(reg_class(lowering->fn, earlier->meeting)))
		return DECLINE(pass, "the earlier PHI's inputs meet in a vector register, which a "
				     "scalar one cannot copy");
	for_each_input (input, phi)
		if (is_undef(&earlier->phi->operands[operand_index(input)]) &&
		    !is_undefined(lowering->fn, input, nullptr))
			return DECLINE(pass, "the earlier PHI took %s as undefined",
				       describe_reg(pass, input->reg));
	replace_by_copy(lowering, phi, earlier->meeting);
	return APPLIED;
}

PHI_RULE(lower_phi, "replace a PHI by a copy in each predecessor and one in its own block");
static Verdict lower_phi(Lowering *lowering, Instr *phi)
{
	Function *fn = lowering->fn;
	Arena *scratch = lowering->pass->scratch;
	const Block *block = phi->block;
	const Reg result = phi->operands[0].reg;

	if (!reg_class(fn, result))
		return DECLINE(lowering->pass, "%s has no register class yet",
			       describe_reg(lowering->pass, result));

	const Reg meeting = reg_create(fn, reg_class(fn, result));

	replace_by_copy(lowering, phi, meeting);
	copy_inputs(lowering, phi, block, meeting);
	if (lowering->all_edges_are_critical) {
		vector_push(scratch, &lowering->lowered, (LoweredPhi){ phi, meeting });
		*map_slot(scratch, &lowering->by_inputs, inputs_as_key(scratch, phi)) =
			lowering->lowered.count;
	}
	return APPLIED_AS(lowering->pass, "the inputs meet in %s",
			  describe_reg(lowering->pass, meeting));
}

PHI_RULE(erase_undefined_input, "erase an IMPLICIT_DEF that only PHIs read");
static Verdict erase_undefined_input(Pass *pass, Instr *writer)
{
	const Reg reg = writer->operands[0].reg;

	if (reg_first_real_use(pass->fn, reg))
		return DECLINE(pass, "%s has other readers", describe_reg(pass, reg));
	instr_erase(writer);
	return APPLIED;
}

/* ---- The walk ---- */

static bool all_edges_are_critical(const Block *block)
{
	for_each (predecessor, &block->predecessors)
		if ((*predecessor)->successors.count < 2)
			return false;
	return block->predecessors.count > 1;
}

static Instr *instr_before(const Block *block, const Instr *instr)
{
	return bundle_first(instr ? instr->previous : block->last);
}

static void lower_block(Lowering *lowering, Block *block)
{
	Pass *pass = lowering->pass;
	Instr *phi = block->first;

	lowering->last_phi = instr_before(block, block_first_non_phi(block));
	lowering->last_opening = instr_before(block, skip_opening(phi));
	lowering->all_edges_are_critical = all_edges_are_critical(block);
	while (phi) {
		Instr *next = phi == lowering->last_phi ? nullptr : phi->next;

		if (!TRY_WITH(pass, lower_undefined_phi, phi, lowering, phi) &&
		    !TRY_WITH(pass, share_copies, phi, lowering, phi))
			TRY_WITH(pass, lower_phi, phi, lowering, phi);
		phi = next;
	}
}

static bool has_phis(const Block *block)
{
	return block->first && instr_is_phi(block->first);
}

void eliminate_phis(Pass *pass, Function *fn)
{
	Lowering lowering = { .pass = pass,
			      .fn = fn,
			      .served =
				      ARENA_ARRAY(pass->scratch, const Instr *, fn->block_count) };
	bool some_remain = false;

	fn->properties &= ~(uint32_t)PROPERTY_SSA;
	for_each_block (block, fn) {
		if (has_phis(block))
			lower_block(&lowering, block);
		some_remain |= has_phis(block);
	}
	for_each (writer, &lowering.undefined_inputs)
		if ((*writer)->block)
			TRY(pass, erase_undefined_input, *writer);
	if (!some_remain)
		fn->properties |= PROPERTY_NO_PHIS;
}
