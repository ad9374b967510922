/* Dropping kill flags.  Physical registers have no list of uses, so we list who kills them. */
#include "passes/sdwa/sdwa.h"

static InstrList *killers_of(Sdwa *sdwa, Reg physical)
{
	Arena *arena = sdwa->pass->scratch;
	uint32_t *number = map_slot(arena, &sdwa->killer_lists, physical_name(physical));

	if (!*number) {
		vector_push(arena, &sdwa->killers, (InstrList){});
		*number = sdwa->killers.count;
	}
	return &sdwa->killers.items[*number - 1];
}

void note_kills(Sdwa *sdwa, Instr *instr)
{
	for_each_operand (operand, instr)
		if (sdwa->knows_killers && is_kill(operand) && is_physical(operand)) {
			InstrList *killers = killers_of(sdwa, operand->reg);

			vector_push(sdwa->pass->scratch, killers, instr);
		}
}

static void forget_physical_kills(Sdwa *sdwa, Reg physical)
{
	if (!sdwa->knows_killers) {
		sdwa->knows_killers = true;
		for_each_block (block, sdwa->pass->fn)
			for_each_instr (instr, block)
				note_kills(sdwa, instr);
	}
	for (InstrList *killers = killers_of(sdwa, physical); killers->count;) {
		const Instr *killer = vector_pop(killers);

		for_each_operand (operand, killer)
			if (killer->block && is_use(operand) && operand->reg == physical)
				operand_set_flags(operand, FLAG_KILL, false);
	}
}

void forget_kills(Sdwa *sdwa, const Instr *instr)
{
	for (unsigned i = instr_explicit_def_count(instr); i < instr->operand_count; i++) {
		const Operand *operand = &instr->operands[i];

		if (is_virtual(operand))
			reg_clear_kills(sdwa->pass->fn, operand->reg);
		if (!is_physical(operand))
			continue;
		operand_set_flags(operand, FLAG_KILL, false);
		forget_physical_kills(sdwa, operand->reg);
	}
}
