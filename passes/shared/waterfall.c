#include "passes/shared/waterfall.h"

#include <limits.h>

#include "mir/analysis/nearby.h"
#include "mir/analysis/reserved.h"
#include "mir/edit_blocks.h"
#include "mir/target/halves.h"
#include "passes/shared/lane_mask.h"
#include "passes/shared/legalize.h"
#include "passes/shared/moves.h"
#include "passes/shared/transfer.h"

enum { WIDEST_DWORDS = 32 };

/* The new blocks, in layout order. */
enum { TEST, BODY, REST, BLOCK_COUNT };

/* The top of the loop, as it is being written. */
typedef struct {
	Function *fn;
	Cursor cursor;
	Reg agreeing; /* the lanes that agree with the first in all that was compared so far */
} Test;

static void require_equal(Test *test, Opcode compare, Reg scalar, Operand vector)
{
	const Subtarget *target = &test->fn->target;
	const Reg earlier = test->agreeing, equal = reg_create(test->fn, lane_mask_class(target));

	BUILD(test->cursor, compare, def_operand(equal), use_operand(scalar), vector);
	test->agreeing = earlier ? reg_create(test->fn, lane_mask_class(target)) : equal;
	if (earlier)
		BUILD(test->cursor, MASK_OPCODE(target, S_AND, ), def_operand(test->agreeing),
		      use_operand(earlier), use_operand(equal));
}

static Reg read_dword(Test *test, Operand dword)
{
	const Reg scalar = reg_create(test->fn, CLASS_SReg_32_XM0);

	BUILD(test->cursor, OP_V_READFIRSTLANE_B32, def_operand(scalar), dword);
	return scalar;
}

static Reg test_dword(Test *test, Operand dword)
{
	const Reg scalar = read_dword(test, dword);

	require_equal(test, OP_V_CMP_EQ_U32_e64, scalar, dword);
	return scalar;
}

static Operand dwords_of(Operand tuple, unsigned first, unsigned count)
{
	tuple.subreg = subreg_at(32 * first, 32 * count);
	return tuple;
}

/* Compares two dwords at a time, and gives the first lane's whole value. */
static Reg test_tuple(Test *test, Operand tuple)
{
	const RegClass own = reg_class(test->fn, tuple.reg);
	const unsigned dwords = class_bits(own) / 32;
	Reg parts[WIDEST_DWORDS] = {};

	for (unsigned i = 0; i + 1 < dwords; i += 2) {
		parts[i] = read_dword(test, dwords_of(tuple, i, 1));
		parts[i + 1] = read_dword(test, dwords_of(tuple, i + 1, 1));

		const Reg pair = reg_create(test->fn, CLASS_SGPR_64);

		build_pair(test->cursor, pair, use_operand(parts[i]), use_operand(parts[i + 1]),
			   32);
		require_equal(test, OP_V_CMP_EQ_U64_e64, pair,
			      dwords == 2 ? tuple : dwords_of(tuple, i, 2));
	}
	if (dwords % 2)
		parts[dwords - 1] = test_dword(test, dwords_of(tuple, dwords - 1, 1));

	const Reg whole = reg_create(test->fn, class_in_bank(&test->fn->target, own, BANK_SGPR));
	Instr *sequence = BUILD(test->cursor, OP_REG_SEQUENCE, def_operand(whole));

	for (unsigned i = 0; i < dwords; i++)
		append_dword(sequence, parts[i], i);
	return whole;
}

/* Narrows $exec to this round's lanes, and gives the register that holds those it had. */
static Reg build_test(Cursor cursor, const Waterfall *loop)
{
	Test test = { cursor.block->function, cursor, NO_REG };
	const Subtarget *target = &test.fn->target;

	for (unsigned i = 0; i < loop->operand_count; i++) {
		const Operand *operand = loop->operands[i];
		const Operand whole = readable_by_lane(
			cursor, reg_operand(operand->reg, NO_SUBREG, operand->flags & FLAG_UNDEF));
		const bool is_tuple = class_bits(reg_class(test.fn, whole.reg)) > 32;

		operand_set_reg(operand,
				is_tuple ? test_tuple(&test, whole) : test_dword(&test, whole));
		operand_set_flags(operand, FLAG_KILL, true);
	}

	const Reg waiting = reg_create(test.fn, lane_mask_class(target));

	reg_info(test.fn, waiting)->preferred = test.agreeing;
	BUILD(cursor, MASK_OPCODE(target, S_AND_SAVEEXEC, ), def_operand(waiting),
	      killed_operand(test.agreeing));
	return waiting;
}

/* Whatever the body reads, it will read again in the next round. */
static void clear_kills(Function *fn, const Waterfall *loop)
{
	for (const Instr *instr = loop->first; instr != loop->instr->next; instr = instr->next)
		for_each_operand (operand, instr)
			if (is_use(operand)) {
				operand_set_flags(operand, FLAG_KILL, false);
				reg_clear_kills(fn, operand->reg);
			}
}

/* Physical registers that were set earlier in the old block now cross the edges of `blocks`. */
static void add_live_ins(Function *fn, Block *const blocks[BLOCK_COUNT])
{
	const ReservedRegs reserved = reserved_regs(fn);
	uint64_t written[BITSET_WORDS(HALF_COUNT)] = {};

	for (unsigned reader = 0; reader < BLOCK_COUNT; reader++)
		for_each_instr (instr, blocks[reader]) {
			for_each_operand (operand, instr) {
				if (!is_physical(operand) || !operand_reads(operand) ||
				    halves_meet(written, operand->reg) ||
				    reg_is_reserved(&reserved, operand->reg))
					continue;
				halves_add(written, operand->reg);
				for (unsigned i = 0; i <= MAX(reader, BODY); i++)
					vector_push(&fn->arena, &blocks[i]->live_ins,
						    (BlockLiveIn){ operand->reg, instr->loc,
								   ALL_LANES });
			}
			for_each_operand (operand, instr)
				if (is_physical(operand) && is_def(operand))
					halves_add(written, operand->reg);
		}
}

/* Creates `blocks`, and leaves the one for the test empty. */
static void split_around(Function *fn, const Waterfall *loop, Block *blocks[BLOCK_COUNT])
{
	Block *entry = loop->instr->block;

	for (unsigned i = 0; i < BLOCK_COUNT; i++)
		blocks[i] = block_create(fn, i ? blocks[i - 1] : entry, loop->instr->loc);
	block_transfer_successors(entry, blocks[REST]);
	block_add_successor(entry, blocks[TEST], PROBABILITY_UNKNOWN);
	block_add_successor(blocks[TEST], blocks[BODY], PROBABILITY_UNKNOWN);
	block_add_successor(blocks[BODY], blocks[TEST], PROBABILITY_UNKNOWN);
	block_add_successor(blocks[BODY], blocks[REST], PROBABILITY_UNKNOWN);
	block_move_tail(loop->last->next, blocks[REST]);
	block_move_tail(loop->first, blocks[BODY]);
}

UNAVOIDABLE_RULE(BANK_PASSES, loop_over_lanes,
		 "run an instruction in a waterfall loop, once for each value of a scalar operand");
static Verdict loop_over_lanes(Pass *pass, const Waterfall *loop)
{
	Function *fn = pass->fn;
	const Subtarget *target = pass->target;
	const Reg exec = subtarget_exec(target);
	const Opcode move = MASK_OPCODE(target, S_MOV, );
	const Cursor entry = cursor_at(loop->instr->block, loop->first, loop->instr);
	const bool keeps_scc =
		physical_liveness_before(loop->instr, REG_SCC, UINT_MAX) != NEARBY_DEAD;
	const Reg saved_scc = keeps_scc ? reg_create(fn, CLASS_SReg_32) : NO_REG;
	const Reg saved_exec = reg_create(fn, lane_mask_class(target));
	const Verdict verdict =
		APPLIED_AS(pass, "%s must be scalar, and the lanes of %s may differ",
			   describe_place(pass, loop->instr, operand_index(loop->operands[0])),
			   describe_operand(pass, loop->operands[0]));
	Block *blocks[BLOCK_COUNT];

	if (keeps_scc)
		BUILD(entry, OP_S_CSELECT_B32, def_operand(saved_scc), imm_operand(1),
		      imm_operand(0));
	BUILD(entry, move, def_operand(saved_exec), use_operand(exec));
	clear_kills(fn, loop);
	split_around(fn, loop, blocks);

	const Reg waiting = build_test(cursor_at(blocks[TEST], nullptr, loop->instr), loop);
	const Cursor bottom = cursor_at(blocks[BODY], nullptr, loop->instr);
	const Cursor exit = cursor_at(blocks[REST], blocks[REST]->first, loop->instr);

	BUILD(bottom, MASK_OPCODE(target, S_XOR, _term), def_operand(exec), use_operand(exec),
	      use_operand(waiting));
	BUILD(bottom, OP_SI_WATERFALL_LOOP, block_operand(blocks[TEST]));
	if (keeps_scc)
		BUILD(exit, OP_S_CMP_LG_U32, killed_operand(saved_scc), imm_operand(0));
	BUILD(exit, move, def_operand(exec), use_operand(saved_exec));
	if (fn->properties & PROPERTY_TRACKS_LIVENESS)
		add_live_ins(fn, blocks);
	return verdict;
}

void build_waterfall(Pass *pass, const Waterfall *loop)
{
	TRY_WITH(pass, loop_over_lanes, loop->instr, pass, loop);
}
