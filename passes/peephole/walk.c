/*
 * peephole-opt: small rewrites of copies, constants and scalar comparisons, in one walk down each
 * block.  Relies on SSA.
 */
#include "passes/peephole/peephole.h"
#include "passes/shared/kills.h"

static void rewrite(Peephole *all, Instr *instr)
{
	if (drop_needless_compare(all, instr) || shorten_copy_chains(all->pass, instr) ||
	    (instr_is_copy(instr) && drop_needless_copy(all, instr)))
		return;
	fold_local_constants(all, instr);
}

void optimize_peepholes(Pass *pass, Function *fn)
{
	Peephole all = {
		.pass = pass,
		.fn = fn,
		.physical = { .fn = fn },
		.reg_count = fn->regs.count,
		.constant_seen_in = ARENA_ARRAY(pass->scratch, const Block *, fn->regs.count),
		.copies_of = ARENA_ARRAY(pass->scratch, SeenCopy *, fn->regs.count + 1),
		.scc_before = ARENA_ARRAY(pass->scratch, SccHistory, fn->instr_count),
	};

	for_each_block (block, fn) {
		all.saved.count = 0;
		for_each_instr_safe (instr, block) {
			if (instr_is_debug(instr))
				continue;
			if (!(instr->flags & INSTR_BUNDLED))
				rewrite(&all, instr);
			if (instr->block) {
				follow_saved_registers(&all, instr);
				follow_scc(&all, instr);
			}
		}
	}
	drop_stale_kills(pass, &all.prolonged);
}
