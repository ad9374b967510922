/*
 * Erase scalar comparisons whose answer is already in $scc.
 *
 * Most scalar bit operations set $scc to whether their result is zero, and S_CSELECT between a
 * nonzero constant and zero gives a result that repeats the $scc it read.
 */
#include "mir/analysis/nearby.h"
#include "passes/peephole/peephole.h"
#include "passes/shared/moves.h"

/* A register compared with a constant. */
typedef struct {
	Instr *compare;
	Instr *producer; /* of the register */
	int64_t constant;
} Test;

void follow_scc(Peephole *all, const Instr *instr)
{
	const Operand *use = instr_find_use(instr, REG_SCC);

	all->scc.position++;
	all->scc_before[instr->id] = all->scc;
	if (use)
		all->scc.last_read = all->scc.position;
	if (use && is_kill(use))
		all->scc.last_killer = instr;
	if (instr_modifies(instr, REG_SCC))
		all->scc.last_write = all->scc.position;
}

static uint32_t position_of(const Peephole *all, const Instr *instr)
{
	return all->scc_before[instr->id].position;
}

/* Whether $scc is at `later`, where `history` holds, what it was just after `earlier`. */
static Verdict check_scc_survives(const Peephole *all, const Instr *earlier, const Instr *later,
				  const SccHistory *history)
{
	const Str name = opcode_name(earlier->opcode);

	if (earlier->block != later->block || earlier->flags & INSTR_BUNDLED)
		return DECLINE(all->pass, "%.*s is in another block or a bundle", STR_ARG(name));
	if (history->last_write > position_of(all, earlier))
		return DECLINE(all->pass, "$scc is overwritten after %.*s", STR_ARG(name));
	return APPLIED;
}

bool scc_may_be_read_after(const Instr *instr)
{
	return !instr->next ||
	       physical_liveness_before(instr->next, REG_SCC, SEARCH_DISTANCE) != NEARBY_DEAD;
}

/* Erases `later`, which would set $scc to what it has been since `earlier`. */
static void rely_on_scc(const Peephole *all, const Instr *earlier, Instr *later,
			const SccHistory *history)
{
	const Operand *def = instr_find_def(earlier, REG_SCC);
	const Instr *killer = history->last_killer;

	if (def)
		operand_set_flags(def, FLAG_DEAD, false);
	if (killer == earlier ? scc_may_be_read_after(later)
			      : killer && position_of(all, killer) > position_of(all, earlier))
		operand_set_flags(instr_find_use(killer, REG_SCC), FLAG_KILL, false);
	instr_erase(later);
}

/* ---- Tests of one bit ---- */

/* The number of the one bit that the operand is known to have set, or -1. */
static int single_bit(const Function *fn, const Operand *mask, unsigned width)
{
	int64_t value;

	if (!operand_constant(fn, mask, &value))
		return -1;

	const uint64_t bits = width == 32 ? (uint32_t)value : (uint64_t)value;

	return is_power_of_two(bits) ? __builtin_ctzll(bits) : -1;
}

static void replace_with_bit_compare(Instr *masking, const Operand *value, int bit, bool wants_set)
{
	const Opcode opcode = opcode_related(
		masking->opcode, wants_set ? RELATION_test_of_set_bit : RELATION_test_of_clear_bit);

	BUILD(cursor_before(masking), opcode, *value, imm_operand(bit));
	instr_erase(masking);
}

/* Sets `*wants_set` to whether the comparison is true when the bit is set, or declines. */
static Verdict find_bit_sense(Pass *pass, const Test *test, int bit, bool *wants_set)
{
	const Instr *compare = test->compare;
	const int64_t mask = (int64_t)(UINT64_C(1) << bit);
	const bool true_at_constant =
		instr_is(compare, TRAIT_tests_equal) || instr_is(compare, TRAIT_tests_at_least);
	const bool is_order =
		instr_is(compare, TRAIT_tests_at_least) || instr_is(compare, TRAIT_tests_above);

	*wants_set = test->constant == (true_at_constant ? mask : 0);
	if (instr_is(compare, TRAIT_tests_signed_order) && bit == 31)
		return DECLINE(pass, "bit 31 is the sign, so the signed order is reversed");
	if (!*wants_set && (is_order || test->constant != (true_at_constant ? 0 : mask)))
		return DECLINE(pass, "comparing with %lld is not a test of bit %d",
			       (long long)test->constant, bit);
	return APPLIED;
}

/* %m = S_AND_B32 %x, 4; S_CMP_EQ_U32 %m, 0   =>   S_BITCMP0_B32 %x, 2 */
RULE("peephole-opt", test_bit_directly, "merge a comparison into the one-bit mask before it");
static Verdict test_bit_directly(Peephole *all, const Test *test)
{
	Pass *pass = all->pass;
	Instr *masking = test->producer;
	const unsigned width = masking->opcode == OP_S_AND_B32 ? 32 : 64;
	const int left_bit = single_bit(all->fn, &masking->operands[1], width);
	const int bit =
		left_bit >= 0 ? left_bit : single_bit(all->fn, &masking->operands[2], width);
	const Reg masked = masking->operands[0].reg;
	const bool only_compared = reg_only_real_use(all->fn, masked);
	bool wants_set;

	if (bit < 0)
		return DECLINE(pass, "the mask is not a constant with one bit set");
	if (find_bit_sense(pass, test, bit, &wants_set) != APPLIED ||
	    check_scc_survives(all, masking, test->compare, &all->scc) != APPLIED)
		return DECLINED;
	if (!wants_set && !only_compared)
		return DECLINE(pass,
			       "%s has other uses, and its mask sets $scc the other way round",
			       describe_reg(pass, masked));
	if (!wants_set && all->scc.last_read > position_of(all, masking))
		return DECLINE(pass, "the opposite $scc is read before the comparison");

	rely_on_scc(all, masking, test->compare, &all->scc);
	if (!reg_first_real_use(all->fn, masked))
		replace_with_bit_compare(masking, &masking->operands[left_bit >= 0 ? 2 : 1], bit,
					 wants_set);
	return APPLIED;
}

/* ---- Tests against zero ---- */

static bool repeats_scc(const Instr *instr)
{
	const Operand *operands = instr->operands;

	return instr_is(instr, TRAIT_selects_by_scc) && is_imm(&operands[1]) && operands[1].imm &&
	       is_imm(&operands[2]) && !operands[2].imm;
}

/* %r = S_XOR_B32 %a, %b; S_CMP_LG_U32 %r, 0   =>   %r = S_XOR_B32 %a, %b */
RULE("peephole-opt", drop_zero_test, "erase a comparison with zero that $scc already answers");
static Verdict drop_zero_test(Peephole *all, const Test *test)
{
	const Instr *producer = test->producer;

	if (instr_is(producer, TRAIT_selects_by_scc) && !repeats_scc(producer))
		return DECLINE(all->pass, "the select is not between a nonzero constant and zero");
	if (!instr_is(producer, TRAIT_selects_by_scc) &&
	    !instr_is(producer, TRAIT_scc_is_nonzero_result))
		return DECLINE(all->pass, "%.*s does not set $scc to whether its result is zero",
			       STR_ARG(opcode_name(producer->opcode)));
	if (check_scc_survives(all, producer, test->compare, &all->scc) != APPLIED)
		return DECLINED;
	rely_on_scc(all, producer, test->compare, &all->scc);
	return APPLIED;
}

/* The register of which the operand is a copy of part `half`, or NO_REG. */
static Reg whole_behind(const Function *fn, const Operand *operand, Subreg half)
{
	const Instr *copy = is_reg(operand) ? reg_definition(fn, operand->reg) : nullptr;

	return copy && instr_is_copy(copy) && copy->operands[1].subreg == half
		       ? copy->operands[1].reg
		       : NO_REG;
}

/* Without a 64-bit comparison, a pair is tested for zero by an OR of its halves. */
RULE("peephole-opt", drop_or_of_halves, "erase an OR that only tests a 64-bit select for zero");
static Verdict drop_or_of_halves(Peephole *all, Instr *test)
{
	const Reg pair = whole_behind(all->fn, &test->operands[1], SUB_sub0);
	const Instr *select = reg_definition(all->fn, pair);
	const SccHistory *history = &all->scc_before[test->id];

	if (!select || pair != whole_behind(all->fn, &test->operands[2], SUB_sub1))
		return UNRELATED;
	if (!repeats_scc(select))
		return DECLINE(all->pass, "%s is not a select between a nonzero constant and zero",
			       describe_reg(all->pass, pair));
	if (check_scc_survives(all, select, test, history) != APPLIED)
		return DECLINED;
	all->scc.last_write = history->last_write;
	rely_on_scc(all, select, test, history);
	return APPLIED;
}

static bool read_test(const Function *fn, Instr *instr, Test *test)
{
	const Operand *operands = instr->operands;

	if (!instr_is(instr, TRAIT_tests_equal) && !instr_is(instr, TRAIT_tests_unequal) &&
	    !instr_is(instr, TRAIT_tests_at_least) && !instr_is(instr, TRAIT_tests_above))
		return false;
	if (!is_virtual(&operands[0]) || operands[0].subreg || operands[1].subreg)
		return false;
	test->compare = instr;
	test->producer = reg_definition(fn, operands[0].reg);
	return test->producer && operand_constant(fn, &operands[1], &test->constant);
}

bool drop_needless_compare(Peephole *all, Instr *instr)
{
	Pass *pass = all->pass;
	Test test;

	if (!read_test(all->fn, instr, &test))
		return false;

	Instr *producer = test.producer;

	if (instr_is(producer, TRAIT_scalar_and) &&
	    TRY_WITH(pass, test_bit_directly, instr, all, &test))
		return true;
	if (test.constant || !instr_is(instr, TRAIT_tests_unequal) ||
	    !TRY_WITH(pass, drop_zero_test, instr, all, &test))
		return false;
	if (producer->opcode == OP_S_OR_B32 &&
	    !reg_first_real_use(all->fn, producer->operands[0].reg))
		TRY_WITH(pass, drop_or_of_halves, producer, all, producer);
	return true;
}
