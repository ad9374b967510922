/*
 * Keep the operands of a run of loads live to its end.
 *
 * The hardware issues adjacent loads of one kind as a clause.  With XNACK, a page fault replays the
 * whole clause, so no load in it may overwrite a register that the clause reads.  A KILL after the
 * last load stops the register allocator from reusing an address for a result, which would break
 * the clause in two.  That costs registers, so a clause ends before it would cost occupancy.
 */
#include "mir/analysis/pressure.h"
#include "mir/analysis/reserved.h"
#include "mir/function_limits.h"
#include "passes/form_clauses/flags.h"
#include "passes/form_clauses/reg_table.h"

/* The counters of outstanding loads have four bits, and a longer clause would stall on them. */
PASS_SETTING(usual_length_limit, "amdgpu-max-memory-clause", 15,
	     "the most loads in one memory clause");

typedef enum { NO_MEMORY, VECTOR_MEMORY, SCALAR_MEMORY } MemoryKind;

typedef struct {
	Instr *first, *last;
	unsigned length;
	RegTable reads, writes;
	RegTable results;  /* the lanes that `pressure` has gained since the first load began */
	Point uncounted;   /* the next instruction whose results go into `pressure` */
	Pressure pressure; /* if nothing that is live at the first load were to die */
	unsigned occupancy;
} Clause;

typedef struct {
	Pass *pass;
	Function *fn;
	Liveness liveness;
	/* llc tracks these lane by lane, as it did the register they came from, up to a KILL. */
	RegList pieces_with_parts;
	bool *inherits_parts; /* the same, by register number */
	PressureProfile profile;
	unsigned length_limit, sgpr_limit, vector_limit;
	Clause clause;
	/* The point of the last load in this block that could have begun a clause, if any. */
	Point previous_start;
	bool has_previous_start;
	Pressure previous_clause; /* at its last load, with what its KILLs keep live */
} Former;

static Point point_of(const Former *former, const Instr *instr)
{
	return instr_point(&former->liveness.numbering, instr);
}

/* ---- What may be in a clause ---- */

static MemoryKind memory_kind(const Instr *instr)
{
	if (instr_is(instr, TRAIT_smem))
		return SCALAR_MEMORY;
	return instr_is(instr, TRAIT_mubuf) || instr_is(instr, TRAIT_mtbuf) ||
			       instr_is(instr, TRAIT_flat) || instr_is(instr, TRAIT_mimg) ||
			       instr_is(instr, TRAIT_vimage) || instr_is(instr, TRAIT_vsample)
		       ? VECTOR_MEMORY
		       : NO_MEMORY;
}

static bool is_load(const Instr *instr)
{
	return instr_is(instr, TRAIT_may_load) && memory_kind(instr) != NO_MEMORY;
}

/* The checks give APPLIED when they find nothing against the load. */
static Verdict check_replayable(Pass *pass, const Instr *load)
{
	if (load->flags & INSTR_BUNDLED)
		return DECLINE(pass, "the load is in a bundle");
	if (instr_is(load, TRAIT_atomic_return) || instr_is(load, TRAIT_atomic_no_return))
		return DECLINE(pass, "an atomic cannot be replayed");
	if (instr_is(load, TRAIT_may_store))
		return DECLINE(pass, "the instruction also writes memory");
	if (instr_explicit_def_count(load))
		for_each_operand (use, load)
			if (is_use(use) && use->reg == load->operands[0].reg)
				return DECLINE(pass, "the load overwrites its own operand %s",
					       describe_reg(pass, use->reg));
	return APPLIED;
}

static Verdict check_operands(Pass *pass, const Clause *clause, const Instr *load)
{
	for_each_operand (operand, load) {
		if (is_frame_index(operand))
			return DECLINE(pass, "a frame index may yet expand into more instructions");
		if (!is_reg(operand))
			continue;
		if (is_tied(operand))
			return DECLINE(pass, "%s is tied, so one register is both read and written",
				       describe_reg(pass, operand->reg));

		const LaneMask lanes = subreg_lanes(operand->subreg);

		if (is_def(operand) && reg_table_lanes(&clause->reads, operand->reg) & lanes)
			return DECLINE(pass, "the load overwrites %s, which the clause reads",
				       describe_reg(pass, operand->reg));
		if (!is_def(operand) && reg_table_lanes(&clause->writes, operand->reg) & lanes)
			return DECLINE(pass, "the load reads %s, which the clause loads",
				       describe_reg(pass, operand->reg));
	}
	return APPLIED;
}

/* ---- What a clause costs ---- */

/*
 * Counts one instruction for each load, as llc does.  Past an IMPLICIT_DEF or the like, the count
 * therefore runs behind.
 */
static void count_next_results(Former *former)
{
	Clause *clause = &former->clause;
	const Point start = point_of(former, clause->first);
	const Instr *instr = former->liveness.numbering.instrs[clause->uncounted++];

	for_each_operand (def, instr) {
		if (!is_def(def) || !is_virtual(def))
			continue;

		RegEntry *result = reg_table_add(former->pass->scratch, &clause->results, def->reg);
		const LaneMask before =
			result->lanes | reg_live_lanes(&former->liveness, def->reg, start);

		result->lanes = before | operand_lanes(former->fn, def);
		pressure_change(&clause->pressure, former->fn, def->reg, before, result->lanes);
	}
}

/* A clause is not worth spilling for, nor worth starting just after registers were scarce. */
static Pressure pressure_since_previous_start(const Former *former, Point point)
{
	Pressure highest = former->profile.during[point];

	if (!former->has_previous_start)
		return highest;
	for (Point earlier = former->previous_start; earlier < point; earlier++)
		highest = pressure_max(highest, former->profile.during[earlier]);
	return pressure_max(highest, former->previous_clause);
}

static Verdict check_pressure(Former *former, Pressure pressure)
{
	Pass *pass = former->pass;
	const unsigned occupancy = pressure_occupancy(former->fn, pressure);
	const unsigned least = function_least_occupancy(former->fn);
	const unsigned vectors = pressure_vector_share(pass->target, pressure);

	if (occupancy < least)
		return DECLINE(
			pass,
			"%u SGPRs and %u vector registers would cut occupancy to %u, below %u",
			pressure_sgprs(pressure), vectors, occupancy, least);
	if (vectors > former->vector_limit)
		return DECLINE(pass, "%u vector registers would be live; half the budget is %u",
			       vectors, former->vector_limit);
	if (pressure_sgprs(pressure) > former->sgpr_limit)
		return DECLINE(pass, "%u SGPRs would be live; half the budget is %u",
			       pressure_sgprs(pressure), former->sgpr_limit);
	former->clause.occupancy = occupancy;
	return APPLIED;
}

static unsigned count_allocatable(const ReservedRegs *reserved, Reg first, Reg last)
{
	unsigned count = 0;

	for (Reg reg = first; reg <= last; reg++)
		count += !reg_is_reserved(reserved, reg);
	return count;
}

/* Put off until a load turns up that could use it. */
static void analyze(Former *former)
{
	Pass *pass = former->pass;
	const Function *fn = former->fn;
	const ReservedRegs reserved = reserved_regs(fn);
	const Reg last_vgpr = REG_VGPR0 + function_vector_budget(fn).vgprs - 1;

	former->liveness = compute_liveness(pass->scratch, fn);
	former->inherits_parts = ARENA_ARRAY(pass->scratch, bool, fn->regs.count);
	for_each (piece, &former->pieces_with_parts)
		former->inherits_parts[reg_number(*piece)] = true;
	former->profile = compute_pressure(pass->scratch, fn, &former->liveness);
	former->sgpr_limit = count_allocatable(&reserved, REG_SGPR0, REG_SGPR105) / 2;
	former->vector_limit = count_allocatable(&reserved, REG_VGPR0, last_vgpr) / 2;
	former->length_limit = function_number_attribute(fn, STR("amdgpu-max-memory-clause"),
							 pass_setting(pass, &usual_length_limit));
}

/* ---- Finding a clause.  These two rules only choose; the later ones edit. ---- */

static Verdict admit(Former *former, Instr *load, const Pressure *earlier)
{
	Clause *clause = &former->clause;

	if (check_operands(former->pass, clause, load) != APPLIED)
		return DECLINED;
	count_next_results(former);
	if (check_pressure(former, earlier ? *earlier : clause->pressure) != APPLIED)
		return DECLINED;
	for_each_operand (operand, load) {
		if (!is_reg(operand) || !operand->reg)
			continue;

		RegEntry *entry = reg_table_add(former->pass->scratch,
						is_def(operand) ? &clause->writes : &clause->reads,
						operand->reg);

		entry->lanes |= subreg_lanes(operand->subreg);
		entry->flags |= operand->flags;
	}
	clause->last = load;
	clause->length++;
	return APPLIED;
}

static void begin_empty_clause(Former *former, Instr *load)
{
	Clause *clause = &former->clause;

	clause->first = load;
	clause->length = 0;
	clause->uncounted = point_of(former, load);
	clause->pressure = former->profile.before[clause->uncounted];
	reg_table_clear(former->pass->scratch, &clause->reads);
	reg_table_clear(former->pass->scratch, &clause->writes);
	reg_table_clear(former->pass->scratch, &clause->results);
}

static bool wants_clauses(const Function *fn)
{
	return fn->target.xnack && !ir_attribute(&fn->ir, STR("optnone"));
}

static Verdict decline_function(Pass *pass)
{
	if (pass->target->xnack)
		return DECLINE(pass, "the function is optnone");
	if (subtarget_has(pass->target, FEATURE_xnack_support))
		return DECLINE(pass,
			       "XNACK is off, so no load is replayed; -mattr=+xnack turns it on");
	return DECLINE(pass, "%.*s has no XNACK, so no load is replayed",
		       STR_ARG(subtarget_name(pass->target)));
}

CLAUSE_RULE(start_clause, "begin a clause at a load");
static Verdict start_clause(Former *former, Instr *load)
{
	if (!wants_clauses(former->fn))
		return decline_function(former->pass);
	if (check_replayable(former->pass, load) != APPLIED)
		return DECLINED;
	if (!former->liveness.ranges)
		analyze(former);

	const Pressure earlier = pressure_since_previous_start(former, point_of(former, load));

	former->previous_start = point_of(former, load);
	former->has_previous_start = true;
	former->previous_clause = (Pressure){};
	begin_empty_clause(former, load);
	return admit(former, load, &earlier);
}

CLAUSE_RULE(extend_clause, "add the next instruction to a clause, or say why the clause ends");
static Verdict extend_clause(Former *former, Instr *next)
{
	Pass *pass = former->pass;
	const Clause *clause = &former->clause;

	if (!next)
		return DECLINE(pass, "the block ends");
	if (!is_load(next))
		return DECLINE(pass, "%s is not a vector or scalar memory load",
			       describe_opcode(pass, next->opcode));
	if (memory_kind(next) != memory_kind(clause->first))
		return DECLINE(pass, "vector and scalar loads do not share a clause");
	if (clause->length >= former->length_limit)
		return DECLINE(pass, "the clause is full: amdgpu-max-memory-clause is %u",
			       former->length_limit);
	if (check_replayable(pass, next) != APPLIED || admit(former, next, nullptr) != APPLIED)
		return DECLINED;
	return APPLIED_AS(pass, "load %u of the clause", clause->length);
}

/* ---- Protecting it ---- */

/* As in llc, what follows a block's last instruction is the next block in the layout. */
static Point point_after_clause(const Former *former)
{
	const Point next = point_of(former, former->clause.last) + 1;

	return former->liveness.numbering.instrs[next] ? next : next + 1;
}

static bool is_tracked_by_lane(const Former *former, Reg reg)
{
	return former->liveness.has_parts[reg_number(reg)] ||
	       former->inherits_parts[reg_number(reg)];
}

static void forget_inherited_parts(const Former *former, const RegTable *table)
{
	for_each (entry, table)
		if (reg_is_virtual(entry->reg))
			former->inherits_parts[reg_number(entry->reg)] = false;
}

static LaneMask lanes_dying_in_clause(const Former *former, Reg reg)
{
	const Liveness *liveness = &former->liveness;
	const LaneMask before =
		is_tracked_by_lane(former, reg)
			? reg_live_lanes(liveness, reg, point_of(former, former->clause.first))
			: reg_lanes(former->fn, reg);

	return before & ~reg_live_lanes(liveness, reg, point_after_clause(former));
}

/* The register now lives on through any write of the clause, which may no longer be `undef`. */
static void clear_end_flags(const Former *former, Reg reg)
{
	const Clause *clause = &former->clause;

	reg_clear_kills(former->fn, reg);
	if (!reg_table_lanes(&clause->writes, reg))
		return;
	for (const Instr *instr = clause->first; instr != clause->last->next; instr = instr->next)
		for_each_operand (def, instr)
			if (is_def(def) && def->reg == reg)
				operand_set_flags(def, FLAG_UNDEF, false);
}

static void build_kill(const Former *former, const RegEntry *read, LaneMask lanes)
{
	const Cursor after = cursor_without_debug_location(cursor_after(former->clause.last));
	const OperandFlags flags = read->flags & (FLAG_IMPLICIT | FLAG_UNDEF);
	const RegClass whole = reg_class(former->fn, read->reg);
	Instr *kill = instr_create(after, OP_KILL, 1);

	if (!is_tracked_by_lane(former, read->reg)) {
		instr_append(kill, reg_operand(read->reg, NO_SUBREG, flags));
		return;
	}
	for (Subreg part; (part = class_widest_part_within(whole, lanes));
	     lanes &= ~subreg_lanes(part))
		instr_append(kill, reg_operand(read->reg, part, flags));
}

/*
 * %1 = GLOBAL_LOAD_DWORD %0, 0            %1 = GLOBAL_LOAD_DWORD %0, 0
 * %2 = GLOBAL_LOAD_DWORD %0, 4     =>     %2 = GLOBAL_LOAD_DWORD %0, 4
 *                                         KILL %0
 */
CLAUSE_RULE(keep_operands_live, "add a KILL after a clause for each operand that dies within it");
static Verdict keep_operands_live(Former *former)
{
	const Clause *clause = &former->clause;
	const Point last = point_of(former, clause->last);
	unsigned kept = 0;

	former->previous_clause = former->profile.during[last];
	for_each (read, &clause->reads) {
		const LaneMask dying =
			reg_is_virtual(read->reg) ? lanes_dying_in_clause(former, read->reg) : 0;

		if (!dying)
			continue;
		build_kill(former, read, dying);
		kept++;
		if (read->flags & FLAG_UNDEF)
			continue;

		const LaneMask live = reg_live_lanes(&former->liveness, read->reg, last);

		clear_end_flags(former, read->reg);
		pressure_change(&former->previous_clause, former->fn, read->reg, live,
				live | dying);
	}
	if (!kept)
		return DECLINE(former->pass, "no virtual register dies within the %u loads",
			       clause->length);
	forget_inherited_parts(former, &clause->reads);
	forget_inherited_parts(former, &clause->writes);
	return APPLIED_AS(former->pass, "%u of the registers that the %u loads read", kept,
			  clause->length);
}

CLAUSE_RULE(lower_occupancy, "record the occupancy that a clause leaves a memory-bound function");
static Verdict lower_occupancy(Former *former)
{
	FunctionInfo *info = &former->fn->info;
	const unsigned before = info->occupancy, after = former->clause.occupancy;

	if (function_least_occupancy(former->fn) == before)
		return UNRELATED;
	if (after >= before)
		return DECLINE(former->pass, "the clause leaves room for all %u waves", before);
	info->occupancy = after;
	return APPLIED_AS(former->pass, "from %u to %u", before, after);
}

/* ---- The walk ---- */

/* Instructions that emit no code do not part two loads. */
static Instr *next_emitted(Instr *instr)
{
	do
		instr = instr->next;
	while (instr && instr_is(instr, TRAIT_meta));
	return instr;
}

/* Returns the first instruction that it leaves alone. */
static Instr *form_clause_at(Former *former, Instr *load)
{
	Pass *pass = former->pass;
	const Clause *clause = &former->clause;
	Instr *next = next_emitted(load);

	if (!TRY_WITH(pass, start_clause, load, former, load))
		return next;
	while (TRY_WITH(pass, extend_clause, next ? next : clause->last, former, next))
		next = next_emitted(clause->last);
	if (clause->length > 1) {
		TRY_WITH(pass, lower_occupancy, load, former);
		TRY_WITH(pass, keep_operands_live, load, former);
	}
	return next;
}

void form_memory_clauses(Pass *pass, Function *fn)
{
	Former former = { .pass = pass, .fn = fn };

	fn->properties &= ~(uint32_t)PROPERTY_SSA;
	former.pieces_with_parts = settle_liveness_flags(pass);
	for_each_block (block, fn) {
		former.has_previous_start = false;
		for (Instr *instr = block->first; instr;) {
			if (!is_load(instr)) {
				instr = instr->next;
				continue;
			}
			instr = form_clause_at(&former, instr);
			/* One load has been enough to say why. */
			if (!wants_clauses(fn))
				return;
		}
	}
}
