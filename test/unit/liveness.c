/* Liveness and pressure against a reference that follows one lane at a time, path by path. */
#include "mir/analysis/corridors.h"
#include "mir/analysis/pressure.h"
#include "mir/build.h"
#include "mir/edit_blocks.h"
#include "test/unit/unit.h"

enum { FUNCTIONS = 800, MOST_BLOCKS = 16, MOST_INSTRS = 6, MOST_POINTS = 128 };

static const RegClass classes[] = { CLASS_VGPR_32, CLASS_VReg_64, CLASS_SGPR_128, CLASS_AReg_96 };
static const Subreg parts[] = { SUB_sub0,      SUB_sub1,      SUB_sub2, SUB_sub3,
				SUB_sub0_sub1, SUB_sub2_sub3, SUB_lo16, SUB_sub1_hi16 };

/* ---- Random functions: any flow graph, with no care that reads have values ---- */

static Operand random_operand(uint64_t *seed, const Function *fn, OperandFlags flags)
{
	const Reg reg = virtual_reg((uint32_t)random_below(seed, COUNT_OF(classes)));
	const RegClass whole = reg_class(fn, reg);
	Subreg part = parts[random_below(seed, COUNT_OF(parts))];

	if (class_with_part(whole, part) != whole || !random_below(seed, 4))
		part = NO_SUBREG;
	if (!random_below(seed, 5) && (part || !(flags & FLAG_DEF)))
		flags |= FLAG_UNDEF;
	return reg_operand(reg, part, flags);
}

static void add_phi(uint64_t *seed, Block *block)
{
	const Function *fn = block->function;
	Instr *phi = BUILD(((Cursor){ .block = block }), OP_PHI,
			   def_operand(random_operand(seed, fn, 0).reg));

	for_each (predecessor, &block->predecessors) {
		instr_append(phi, random_operand(seed, fn, 0));
		instr_append(phi, block_operand(*predecessor));
	}
}

static void add_instr(uint64_t *seed, Block *block)
{
	const Function *fn = block->function;
	const Cursor end = { .block = block };
	Instr *previous = block->last;

	if (!random_below(seed, 8)) {
		BUILD(end, OP_DBG_VALUE, random_operand(seed, fn, 0));
		return;
	}

	Instr *instr = BUILD(end, OP_S_NOP, imm_operand(0));

	for (uint64_t count = random_below(seed, 4); count--;)
		instr_append(instr, random_operand(seed, fn,
						   FLAG_IMPLICIT |
							   (random_below(seed, 2) ? FLAG_DEF : 0)));
	if (previous && previous->opcode == OP_S_NOP && !random_below(seed, 6)) {
		previous->flags |= INSTR_BUNDLED_WITH_NEXT;
		instr->flags |= INSTR_BUNDLED_WITH_PREVIOUS;
	}
}

static void add_edge(Block *from, Block *to)
{
	if (!block_has_successor(from, to))
		block_add_successor(from, to, PROBABILITY_UNKNOWN);
}

/* A few blocks, full of code, with edges from anywhere to anywhere. */
static void make_tangle(uint64_t *seed, Function *fn)
{
	const uint64_t count = 1 + random_below(seed, MOST_BLOCKS / 2);
	Block *blocks[MOST_BLOCKS];

	/* The layout need not follow the numbers. */
	for (uint64_t i = 0; i < count; i++)
		blocks[i] = block_create(fn, i ? blocks[random_below(seed, i)] : nullptr, 0);
	for_each_block (block, fn)
		for (uint64_t edges = random_below(seed, 4); edges--;)
			add_edge(block, blocks[random_below(seed, count)]);
	for_each_block (block, fn) {
		if (!random_below(seed, 3))
			add_phi(seed, block);
		for (uint64_t instrs = random_below(seed, MOST_INSTRS); instrs--;)
			add_instr(seed, block);
	}
}

/* Many blocks, most of them empty, with short jumps: these have corridors, and near misses. */
static void make_chain(uint64_t *seed, Function *fn)
{
	enum { REACH = 3 };
	Block *blocks[MOST_BLOCKS];

	for (uint64_t i = 0; i < MOST_BLOCKS; i++)
		blocks[i] = block_create(fn, i ? blocks[i - 1] : nullptr, 0);
	for (uint64_t i = 0; i < MOST_BLOCKS; i++) {
		const uint64_t near = i + random_below(seed, 2 * REACH + 1) - REACH;

		if (i + 1 < MOST_BLOCKS && random_below(seed, 12))
			add_edge(blocks[i], blocks[i + 1]);
		if (near < MOST_BLOCKS && random_below(seed, 2))
			add_edge(blocks[i], blocks[near]);
	}
	for_each_block (block, fn) {
		if (!random_below(seed, 16))
			add_phi(seed, block);
		while (!random_below(seed, 3))
			add_instr(seed, block);
	}
}

static Function *random_function(uint64_t seed)
{
	Function *fn = function_create();

	subtarget_init(&fn->target, OS_NONE, PROCESSOR_gfx908, STR(""));
	for (size_t i = 0; i < COUNT_OF(classes); i++)
		reg_create(fn, classes[i]);
	(seed % 2 ? make_chain : make_tangle)(&seed, fn);
	return fn;
}

/* ---- The reference ---- */

/* What each point does to one lane, and which points can follow which. */
typedef struct {
	bool reads[MOST_POINTS], writes[MOST_POINTS], forgets[MOST_POINTS];
	bool follows[MOST_POINTS][MOST_POINTS];
	Point count;
} Trace;

static void note_operand(Trace *trace, Point point, const Operand *operand, LaneMask lane,
			 Tracking tracking)
{
	const bool named = tracking == TRACK_WHOLE || subreg_lanes(operand->subreg) & lane;

	if (!is_def(operand)) {
		trace->reads[point] |= named && !is_undef(operand);
		return;
	}
	trace->writes[point] |= named;
	trace->forgets[point] |= named || is_undef(operand);
	trace->reads[point] |= tracking == TRACK_WHOLE && operand->subreg && !is_undef(operand);
}

static void trace_lane(Trace *trace, const Function *fn, const Numbering *numbering, Reg reg,
		       LaneMask lane, Tracking tracking)
{
	memset(trace, 0, sizeof *trace);
	trace->count = numbering->count;
	for_each_block (block, fn) {
		const BlockSpan *span = block_span(numbering, block);

		for (Point point = span->first; point < span->end; point++)
			trace->follows[point][point + 1] = true;
		for_each (edge, &block->successors)
			trace->follows[span->end][block_span(numbering, edge->block)->first] = true;
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (is_reg(operand) && operand->reg == reg &&
				    !instr_is_debug(instr))
					note_operand(trace, operand_point(numbering, operand),
						     operand, lane, tracking);
	}
}

static void solve(const Trace *trace, bool *live)
{
	bool needed[MOST_POINTS], supplied[MOST_POINTS] = { false };

	memcpy(needed, trace->reads, sizeof needed);
	for (bool changed = true; changed;) {
		changed = false;
		for (Point from = 0; from < trace->count; from++)
			for (Point to = 0; to < trace->count; to++) {
				if (!trace->follows[from][to])
					continue;

				const bool kept = !trace->forgets[from];

				if (!needed[from] && needed[to] && kept)
					changed = needed[from] = true;
				if (!supplied[to] &&
				    (trace->writes[from] || (supplied[from] && kept)))
					changed = supplied[to] = true;
			}
	}
	for (Point point = 0; point < trace->count; point++)
		live[point] = needed[point] && supplied[point];
}

/* Both arrays go by point, and start out empty. */
static void reference_lanes(const Function *fn, const Numbering *numbering, Reg reg,
			    Tracking tracking, LaneMask *live_lanes, LaneMask *written_lanes)
{
	for (LaneMask lane = 1; lane & reg_lanes(fn, reg); lane <<= 1) {
		Trace trace;
		bool live[MOST_POINTS];

		trace_lane(&trace, fn, numbering, reg, lane, tracking);
		solve(&trace, live);
		for (Point point = 0; point < trace.count; point++) {
			live_lanes[point] |= live[point] ? lane : 0;
			written_lanes[point] |= trace.writes[point] ? lane : 0;
		}
	}
}

static unsigned dwords(LaneMask lanes)
{
	unsigned count = 0;

	for (; lanes; lanes >>= 2)
		count += (lanes & 3) != 0;
	return count;
}

/* ---- The properties ---- */

/* Returns at how many points only some of the lanes are live. */
static unsigned check_range(const Function *fn, const Numbering *numbering, RangeFinder *finder,
			    Reg reg, Tracking tracking, uint64_t seed)
{
	const LiveRange range = find_live_range(finder, reg, tracking);
	LaneMask live[MOST_POINTS] = {}, written[MOST_POINTS] = {};
	unsigned partial = 0;

	reference_lanes(fn, numbering, reg, tracking, live, written);
	for (Point point = 0; point <= numbering->count; point++) {
		if (live_lanes_at(range, point) != live[point])
			ck_abort_msg("seed %u: %%%u differs at point %u", (unsigned)seed,
				     reg_number(reg), point);
		partial += live[point] && live[point] != reg_lanes(fn, reg);
	}
	return partial;
}

START_TEST(live_ranges_match_the_reference)
{
	unsigned partial = 0;

	for (uint64_t seed = 0; seed < FUNCTIONS; seed++) {
		Function *fn = random_function(seed);
		const Numbering numbering = number_instructions(&fn->arena, fn);
		RangeFinder *finder = range_finder_create(&fn->arena, fn, &numbering);

		for (uint32_t number = 0; number < fn->regs.count; number++)
			for (Tracking tracking = TRACK_LANES; tracking <= TRACK_WHOLE; tracking++)
				partial += check_range(fn, &numbering, finder, virtual_reg(number),
						       tracking, seed);
		function_destroy(fn);
	}
	ck_assert_uint_gt(partial, FUNCTIONS);
}
END_TEST

static void check_pressure(Function *fn, uint64_t seed)
{
	static const RegisterKind kinds[] = { KIND_VGPR, KIND_VGPR, KIND_SGPR, KIND_AGPR };
	const Liveness liveness = compute_liveness(&fn->arena, fn);
	const PressureProfile profile = compute_pressure(&fn->arena, fn, &liveness);
	const size_t size = liveness.numbering.count * sizeof(Pressure);
	Pressure before[MOST_POINTS] = {}, during[MOST_POINTS] = {};

	for (uint32_t number = 0; number < COUNT_OF(kinds); number++) {
		LaneMask live[MOST_POINTS] = {}, written[MOST_POINTS] = {};

		reference_lanes(fn, &liveness.numbering, virtual_reg(number), TRACK_LANES, live,
				written);
		for (Point point = 0; point < liveness.numbering.count; point++) {
			before[point].of[kinds[number]] += dwords(live[point]);
			during[point].of[kinds[number]] += dwords(live[point] | written[point]);
		}
	}
	ck_assert_msg(!memcmp(profile.before, before, size), "seed %u", (unsigned)seed);
	ck_assert_msg(!memcmp(profile.during, during, size), "seed %u", (unsigned)seed);
}

START_TEST(pressure_counts_the_live_registers)
{
	for (uint64_t seed = 0; seed < FUNCTIONS; seed++) {
		Function *fn = random_function(FUNCTIONS + seed);

		check_pressure(fn, FUNCTIONS + seed);
		function_destroy(fn);
	}
}
END_TEST

/* Block 1 branches around 2, blocks 4 and 5 are a loop, and block 6 may leave early for 8. */
START_TEST(corridors_span_whole_branches_and_loops)
{
	static const uint32_t longest[] = { 0, 0, 2, 0, 0, 5, 0, 7, 0 };
	Function *fn = function_create();
	Block *blocks[COUNT_OF(longest)];

	for (size_t i = 0; i < COUNT_OF(blocks); i++) {
		blocks[i] = block_create(fn, i ? blocks[i - 1] : nullptr, 0);
		if (i)
			add_edge(blocks[i - 1], blocks[i]);
	}
	add_edge(blocks[1], blocks[3]);
	add_edge(blocks[5], blocks[4]);
	add_edge(blocks[6], blocks[8]);

	const Numbering numbering = number_instructions(&fn->arena, fn);
	const Corridors corridors = find_corridors(&fn->arena, fn, &numbering);

	for (uint32_t i = 0; i < COUNT_OF(longest); i++)
		ck_assert_uint_eq(corridor_start(&corridors, i, 0), longest[i]);
	ck_assert_uint_eq(corridor_start(&corridors, 8, 2), 3);
	ck_assert_uint_eq(corridor_start(&corridors, 8, 7), 8);
	function_destroy(fn);
}
END_TEST

UNIT_TESTS(corridors_span_whole_branches_and_loops, live_ranges_match_the_reference,
	   pressure_counts_the_live_registers)
