/*
 * Each input of a move is a route along which lanes travel to its result.  Values are poured in
 * wherever something other than a route makes them, and flood forward.  Uses are poured in wherever
 * something other than a route reads a register, and flood backward.
 */
#include "mir/analysis/lane_flow.h"

/* ---- One route ---- */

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

/* ---- The floods ---- */

typedef struct {
	Arena *arena;
	LaneMask *lanes; /* by register number */
	RegList rising;	 /* those that have more lanes than they have passed on */
	uint64_t *is_rising;
} Flood;

typedef struct {
	const Function *fn;
	CrossingPolicy policy;
	LaneFlow flow;
	Flood values, uses;
} Solver;

static Flood flood_new(Arena *arena, const Function *fn)
{
	return (Flood){ .arena = arena,
			.lanes = ARENA_ARRAY(arena, LaneMask, fn->regs.count),
			.is_rising = bitset_new(arena, fn->regs.count) };
}

static void pour(Flood *flood, Reg reg, LaneMask lanes)
{
	const uint32_t number = reg_number(reg);

	if (lanes & ~flood->lanes[number] && !bitset_has(flood->is_rising, number)) {
		bitset_add(flood->is_rising, number);
		vector_push(flood->arena, &flood->rising, reg);
	}
	flood->lanes[number] |= lanes;
}

/* NO_REG once the flood has settled. */
static Reg next_rising(Flood *flood)
{
	if (!flood->rising.count)
		return NO_REG;

	const Reg reg = vector_pop(&flood->rising);

	bitset_remove(flood->is_rising, reg_number(reg));
	return reg;
}

static bool is_route(const Operand *operand)
{
	return operand_is_moved(operand) && operand_reads(operand);
}

/* nullptr for a physical register, and for one with no definition or with several. */
static const Operand *only_def(const Function *fn, Reg reg)
{
	const Operand *first = reg_is_virtual(reg) ? reg_first_mention(fn, reg) : nullptr;

	if (!first || !is_def(first))
		return nullptr;
	return first->next_mention && is_def(first->next_mention) ? nullptr : first;
}

static bool is_move_result(const Operand *def)
{
	return def && def == def->parent->operands && moves_lanes(def->parent);
}

/*
 * A result may be flagged dead and yet be read.  In llc it then holds only what other moves bring.
 */
static void pour_along(Solver *solver, const Operand *input, LaneMask lanes)
{
	const Operand *result = input->parent->operands;

	if (!is_dead(result) || is_move_result(only_def(solver->fn, input->reg)))
		pour(&solver->values, result->reg, carry_forward(input, lanes));
}

/* The lanes of a physical register are not followed, and those of a crossing copy do not match. */
static void pour_foreign_inputs(Solver *solver, const Instr *move)
{
	for_each_operand (input, move)
		if (is_route(input) && (!is_virtual(input) || move_crosses(input)))
			pour_along(solver, input, ALL_LANES);
}

/* A register with no definition, or with several, is taken to hold a value throughout. */
static void pour_values(Solver *solver, Reg reg)
{
	const Operand *def = only_def(solver->fn, reg);

	if (!def)
		pour(&solver->values, reg, ALL_LANES);
	else if (is_move_result(def))
		pour_foreign_inputs(solver, def->parent);
	else if (def->parent->opcode != OP_IMPLICIT_DEF)
		pour(&solver->values, reg, reg_lanes(solver->fn, reg));
}

static void flood_values(Solver *solver)
{
	for (uint32_t number = 0; number < solver->fn->regs.count; number++)
		pour_values(solver, virtual_reg(number));
	for (Reg reg; (reg = next_rising(&solver->values));) {
		const Operand *def = only_def(solver->fn, reg);
		const LaneMask lanes =
			solver->flow.defined[reg_number(reg)] & reg_lanes(solver->fn, reg);

		for_each_real_use (use, solver->fn, reg)
			if (is_route(use))
				pour_along(solver, use, lanes_in_part(use->subreg, lanes));
		/* Any other dead result passes its lanes on, but keeps none. */
		if (def && is_dead(def) && !is_move_result(def))
			solver->flow.defined[reg_number(reg)] = 0;
	}
}

/* Whether the read counts, whatever becomes of its instruction's result. */
static bool is_use_in_itself(const Solver *solver, const Operand *use)
{
	if (!is_route(use))
		return operand_reads(use) && use->parent->opcode != OP_KILL;
	return is_needed_whole(use) ||
	       (solver->policy == CROSSING_USES_ALWAYS && move_crosses(use));
}

static void pour_back(Solver *solver, const Instr *move)
{
	for_each_operand (input, move) {
		if (!is_virtual(input) || !is_route(input))
			continue;

		LaneMask lanes = carry_uses_back(&solver->flow, input);

		if (lanes && solver->policy == CROSSING_USES_IF_USED && move_crosses(input))
			lanes = ALL_LANES;
		pour(&solver->uses, input->reg,
		     lanes_in_whole(input->subreg, lanes) & reg_lanes(solver->fn, input->reg));
	}
}

static void flood_uses(Solver *solver)
{
	const Function *fn = solver->fn;

	for (uint32_t number = 0; number < fn->regs.count; number++)
		for_each_real_use (use, fn, virtual_reg(number))
			if (operand_lanes(fn, use) & ~solver->flow.used[number] &&
			    is_use_in_itself(solver, use))
				pour(&solver->uses, use->reg, operand_lanes(fn, use));
	for (Reg reg; (reg = next_rising(&solver->uses));)
		for_each_def (def, fn, reg)
			if (is_move_result(def))
				pour_back(solver, def->parent);
}

LaneFlow compute_lane_flow(Arena *arena, const Function *fn, CrossingPolicy policy)
{
	Solver solver = { .fn = fn,
			  .policy = policy,
			  .values = flood_new(arena, fn),
			  .uses = flood_new(arena, fn) };

	solver.flow = (LaneFlow){ .defined = solver.values.lanes, .used = solver.uses.lanes };
	if (!(fn->properties & PROPERTY_SSA))
		solver.flow.liveness = compute_liveness(arena, fn);
	flood_values(&solver);
	flood_uses(&solver);
	return solver.flow;
}
