#include "src/mirreduce/surgery.h"

#include "mir/analysis/nearby.h"

void surgery_erase(Surgery *surgery, Instr *instr)
{
	for_each_operand (operand, instr)
		if (is_def(operand) && is_virtual(operand))
			vector_push(&surgery->arena, &surgery->orphans, operand->reg);
	instr_erase(instr);
}

bool reg_is_read(const Function *fn, Reg reg)
{
	for_each_mention (operand, fn, reg)
		if (operand_reads(operand) && !(operand->flags & FLAG_DEBUG))
			return true;
	return false;
}

/* A register of the class that the entry block does not receive yet; or NO_REG. */
static Reg spare_input(const Function *fn, const ReservedRegs *reserved, RegClass wanted)
{
	enum { HALF_BITS = 16, SEARCHED_HALVES = 512 };
	const Reg first = class_is_sgpr(wanted)	  ? REG_SGPR0
			  : class_is_agpr(wanted) ? REG_AGPR0
						  : REG_VGPR0;
	const unsigned halves = class_bits(wanted) / HALF_BITS, start = physical_first_half(first);

	for (unsigned half = start; halves && half < MIN(start + SEARCHED_HALVES, HALF_COUNT);
	     half++) {
		const Reg reg = physical_at(half, halves);

		if (reg && class_contains(wanted, reg) && !reg_is_reserved(reserved, reg) &&
		    !block_receives(fn->first_block, reg))
			return reg;
	}
	return NO_REG;
}

static void define_on_entry(Function *fn, Reg orphan, Reg input)
{
	Block *entry = fn->first_block;
	const Cursor top = { .block = entry,
			     .before = block_first_non_phi(entry),
			     .loc = entry->loc };

	reg_clear_kills(fn, orphan);
	if (!input) {
		BUILD(top, reg_class(fn, orphan) ? OP_IMPLICIT_DEF : OP_G_IMPLICIT_DEF,
		      def_operand(orphan));
		return;
	}
	vector_push(&fn->arena, &entry->live_ins, (BlockLiveIn){ input, entry->loc, ALL_LANES });
	build_copy(top, orphan, use_operand(input));
}

void surgery_finish(Surgery *surgery)
{
	Function *fn = surgery->fn;
	const ReservedRegs reserved = reserved_regs(fn);
	uint64_t *defined = bitset_new(&surgery->arena, fn->regs.count);
	uint32_t number = 0;

	while (surgery->orphans.count) {
		const Reg orphan = vector_pop(&surgery->orphans);

		if (bitset_has(defined, reg_number(orphan)) || !reg_is_read(fn, orphan))
			continue;
		bitset_add(defined, reg_number(orphan));
		define_on_entry(fn, orphan,
				surgery->wants_inputs
					? spare_input(fn, &reserved, reg_class(fn, orphan))
					: NO_REG);
	}
	for_each_block (block, fn)
		block->number = number++;
	arena_release(&surgery->arena);
}
