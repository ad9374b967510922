/* Random edits keep each register's mentions complete, and in the order that llc's output shows. */
#include "mir/build.h"
#include "mir/edit_blocks.h"
#include "test/unit/unit.h"

enum { ROUNDS = 200, EDITS = 60, REGS = 3 };

static Operand random_operand(uint64_t *seed)
{
	const Reg reg = virtual_reg((uint32_t)random_below(seed, REGS));

	if (!random_below(seed, 5))
		return imm_operand(7);
	return random_below(seed, 4) ? use_operand(reg) : def_operand(reg);
}

static Instr *random_instr(uint64_t *seed, Block *block)
{
	Instr *instr = block->first;

	while (instr && random_below(seed, 3))
		instr = instr->next;
	return instr ? instr : instr_create((Cursor){ .block = block }, OP_KILL, 1);
}

static void edit(uint64_t *seed, Block *block)
{
	Instr *instr = random_instr(seed, block);
	const unsigned index = (unsigned)random_below(seed, instr->operand_count + 1U);
	const uint64_t kind = index < instr->operand_count ? random_below(seed, 8) : 0;

	if (kind < 3)
		instr_insert_operand(instr, index, random_operand(seed));
	else if (kind == 3)
		instr_remove_operand(instr, index);
	else if (kind == 4)
		operand_replace(&instr->operands[index], random_operand(seed));
	else if (kind == 5)
		instr_erase(instr);
	else if (kind == 6)
		instr_reinsert(instr, block, block->first);
	else
		reg_replace(block->function, virtual_reg(0), virtual_reg(1));
}

static bool lists_exactly_its_operands(const Block *block, Reg reg)
{
	unsigned present = 0, listed = 0;
	bool met_use = false;

	for_each_instr (instr, block)
		for_each_operand (operand, instr)
			present += is_reg(operand) && operand->reg == reg;
	for_each_mention (mention, block->function, reg) {
		if (mention->reg != reg || !mention->parent->block ||
		    operand_index(mention) >= mention->parent->operand_count ||
		    (met_use && is_def(mention)))
			return false;
		met_use |= !is_def(mention);
		listed++;
	}
	return listed == present;
}

static Block *empty_block(void)
{
	Function *fn = function_create();

	for (unsigned i = 0; i < REGS; i++)
		reg_create(fn, CLASS_VGPR_32);
	return block_create(fn, nullptr, 0);
}

START_TEST(lists_follow_every_edit)
{
	for (uint64_t round = 0; round < ROUNDS; round++) {
		Block *block = empty_block();
		uint64_t seed = round;
		bool complete = true;

		for (unsigned i = 0; i < EDITS; i++) {
			edit(&seed, block);
			for (uint32_t number = 0; number < REGS; number++)
				complete &= lists_exactly_its_operands(block, virtual_reg(number));
		}
		ck_assert_msg(complete, "round %u", (unsigned)round);
		function_destroy(block->function);
	}
}
END_TEST

START_TEST(uses_stand_in_order_of_arrival)
{
	Block *block = empty_block();
	const Reg reg = virtual_reg(0);
	Instr *early = BUILD(((Cursor){ .block = block }), OP_KILL, use_operand(reg));
	const Instr *late = BUILD(cursor_before(early), OP_KILL, use_operand(reg));

	instr_insert_operand(early, 0, imm_operand(0));
	ck_assert_ptr_eq(reg_first_real_use(block->function, reg)->parent, early);
	instr_reinsert(early, block, nullptr);
	ck_assert_ptr_eq(reg_first_real_use(block->function, reg)->parent, late);
	function_destroy(block->function);
}
END_TEST

UNIT_TESTS(lists_follow_every_edit, uses_stand_in_order_of_arrival)
