#include "mir/analysis/lane_flow.h"

/* ---- One move ---- */

static bool moves_lanes(const Instr *instr)
{
	if (!instr_is(instr, TRAIT_moves_lanes) || !instr->operand_count)
		return false;

	const Operand *result = instr->operands;

	return is_virtual(result) && is_def(result) &&
	       reg_class(instr_function(instr), result->reg);
}

bool operand_is_moved(const Operand *operand)
{
	const Instr *instr = operand->parent;

	return is_use(operand) && operand->reg && moves_lanes(instr) &&
	       (instr_is_copy(instr) || !is_implicit(operand));
}

/* Part `from` of an input becomes part `to` of the result, except for the lanes `replaced`. */
typedef struct {
	Subreg from, to;
	LaneMask replaced;
} Route;

static Route input_route(const Operand *input)
{
	const Instr *move = input->parent;

	switch (move->opcode) {
	case OP_REG_SEQUENCE:
		return (Route){ .to = (Subreg)input[1].imm };
	case OP_EXTRACT_SUBREG:
		return (Route){ .from = (Subreg)input[1].imm };
	case OP_INSERT_SUBREG:
		if (operand_index(input) == 1)
			return (Route){ .replaced = subreg_lanes((Subreg)input[2].imm) };
		return (Route){ .to = (Subreg)input[1].imm };
	default:
		return (Route){};
	}
}

bool move_crosses(const Operand *input)
{
	const Function *fn = instr_function(input->parent);
	const RegClass source = reg_class(fn, input->reg);
	const RegClass result = reg_class(fn, input->parent->operands[0].reg);
	const Route route = input_route(input);

	return source != result &&
	       !class_parts_can_coincide(source, subreg_compose(route.from, input->subreg), result,
					 route.to);
}

/* From lanes of the part that the input names to lanes of the result's register. */
static LaneMask carry_forward(const Operand *input, LaneMask lanes)
{
	const Operand *result = input->parent->operands;
	const Route route = input_route(input);

	lanes = lanes_in_whole(route.to, lanes_in_part(route.from, lanes)) & ~route.replaced;
	return lanes_in_whole(result->subreg, lanes) &
	       reg_lanes(instr_function(input->parent), result->reg);
}

/*
 * Some classes have members that are more than the sum of their parts, such as $src_shared_base.
 * Replacing a part of one needs the whole of the old value.
 */
static bool is_needed_whole(const Operand *input)
{
	const Instr *move = input->parent;

	return input_route(input).replaced &&
	       !class_is_covered_by_parts(reg_class(instr_function(move), move->operands[0].reg));
}

LaneMask lanes_used_after(const LaneFlow *flow, const Operand *def)
{
	const Liveness *liveness = &flow->liveness;
	const LaneMask used = flow->used[reg_number(def->reg)];

	if (!liveness->ranges || def->parent->flags & INSTR_BUNDLED)
		return used;
	return used &
	       reg_live_lanes(liveness, def->reg, operand_point(&liveness->numbering, def) + 1);
}

/* The inverse of carry_forward, for the lanes of the result that are used. */
static LaneMask carry_uses_back(const LaneFlow *flow, const Operand *input)
{
	const Operand *result = input->parent->operands;
	const Route route = input_route(input);
	const LaneMask used = lanes_in_part(result->subreg, lanes_used_after(flow, result));

	if (is_needed_whole(input))
		return ALL_LANES;
	return lanes_in_whole(route.from, lanes_in_part(route.to, used & ~route.replaced));
}

bool moved_lanes_are_used(const LaneFlow *flow, const Operand *input)
{
	return carry_uses_back(flow, input) != 0;
}

/* ---- The fixed point ---- */

typedef struct {
	Arena *arena;
	const Function *fn;
	CrossingPolicy policy;
	LaneFlow flow;
	RegList pending;
	bool *is_pending;
} Solver;

static void add_lanes(Solver *solver, LaneMask *masks, Reg reg, LaneMask lanes)
{
	const uint32_t number = reg_number(reg);

	if (!(lanes & ~masks[number]))
		return;
	masks[number] |= lanes;
	if (!solver->is_pending[number])
		vector_push(solver->arena, &solver->pending, reg);
	solver->is_pending[number] = true;
}

static const Operand *only_def(const Function *fn, Reg reg)
{
	const Operand *first = reg_first_mention(fn, reg);

	if (!first || !is_def(first))
		return nullptr;
	return first->next_mention && is_def(first->next_mention) ? nullptr : first;
}

static bool is_move_result(const Operand *def)
{
	return def && moves_lanes(def->parent) && def == def->parent->operands;
}

/* What an input brings that does not depend on the solution. */
static LaneMask lanes_known_defined(const Function *fn, const Operand *input)
{
	if (!is_virtual(input) || move_crosses(input))
		return ALL_LANES;

	const Operand *def = only_def(fn, input->reg);

	if (def && (is_move_result(def) || def->parent->opcode == OP_IMPLICIT_DEF))
		return 0;
	return lanes_in_part(input->subreg, reg_lanes(fn, input->reg));
}

/* A register with no definition, or with several, is taken to hold a value throughout. */
static LaneMask lanes_defined_at_first(const Function *fn, Reg reg)
{
	const Operand *def = only_def(fn, reg);
	LaneMask lanes = 0;

	if (!def)
		return ALL_LANES;
	if (is_dead(def) || def->parent->opcode == OP_IMPLICIT_DEF)
		return 0;
	if (!is_move_result(def))
		return reg_lanes(fn, reg);
	for_each_operand (input, def->parent)
		if (operand_is_moved(input) && operand_reads(input))
			lanes |= carry_forward(input, lanes_known_defined(fn, input));
	return lanes;
}

static LaneMask lanes_used_at_first(const Solver *solver, Reg reg)
{
	LaneMask lanes = 0;

	for_each_real_use (use, solver->fn, reg) {
		if (!operand_reads(use) || use->parent->opcode == OP_KILL)
			continue;
		if (!operand_is_moved(use) || is_needed_whole(use) ||
		    (solver->policy == CROSSING_USES_ALWAYS && move_crosses(use)))
			lanes |= operand_lanes(solver->fn, use);
		if (lanes == reg_lanes(solver->fn, reg))
			break;
	}
	return lanes;
}

static void pass_uses_to_inputs(Solver *solver, const Instr *move)
{
	for_each_operand (input, move) {
		if (!is_virtual(input) || !operand_is_moved(input) || !operand_reads(input))
			continue;

		LaneMask lanes = carry_uses_back(&solver->flow, input);

		if (lanes && solver->policy == CROSSING_USES_IF_USED && move_crosses(input))
			lanes = ALL_LANES;
		add_lanes(solver, solver->flow.used, input->reg,
			  lanes_in_whole(input->subreg, lanes) & reg_lanes(solver->fn, input->reg));
	}
}

static void pass_values_to_results(Solver *solver, Reg reg)
{
	const LaneMask defined = solver->flow.defined[reg_number(reg)];

	for_each_real_use (use, solver->fn, reg)
		if (operand_is_moved(use) && operand_reads(use))
			add_lanes(solver, solver->flow.defined, use->parent->operands[0].reg,
				  carry_forward(use, lanes_in_part(use->subreg, defined)));
}

LaneFlow compute_lane_flow(Arena *arena, const Function *fn, CrossingPolicy policy)
{
	const uint32_t count = fn->regs.count;
	Solver solver = { .arena = arena,
			  .fn = fn,
			  .policy = policy,
			  .flow = { .defined = ARENA_ARRAY(arena, LaneMask, count),
				    .used = ARENA_ARRAY(arena, LaneMask, count) },
			  .is_pending = ARENA_ARRAY(arena, bool, count) };

	if (!(fn->properties & PROPERTY_SSA))
		solver.flow.liveness = compute_liveness(arena, fn);
	for (uint32_t number = 0; number < count; number++) {
		const Reg reg = virtual_reg(number);

		add_lanes(&solver, solver.flow.defined, reg, lanes_defined_at_first(fn, reg));
		add_lanes(&solver, solver.flow.used, reg, lanes_used_at_first(&solver, reg));
	}
	while (solver.pending.count) {
		const Reg reg = vector_pop(&solver.pending);

		solver.is_pending[reg_number(reg)] = false;
		for_each_def (def, fn, reg)
			if (is_move_result(def))
				pass_uses_to_inputs(&solver, def->parent);
		if (is_move_result(only_def(fn, reg)))
			pass_values_to_results(&solver, reg);
	}
	return solver.flow;
}
