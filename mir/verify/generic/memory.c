/* Generic instructions that reach memory or call an intrinsic. */
#include <inttypes.h>

#include "mir/target/intrinsic.h"
#include "mir/verify/generic/rules.h"

static bool has_accesses(Verifier *verifier, const Instr *instr, unsigned count)
{
	if (instr->memory_count != count)
		complain(verifier, instr->loc, "%s has %u memory operands after '::'; expected %u",
			 opcode_text(verifier, instr), instr->memory_count, count);
	return instr->memory_count == count;
}

static uint64_t type_bytes(ValueType type)
{
	return divide_up(type_bits(type), 8);
}

static void check_ordering(Verifier *verifier, const Instr *instr, Ordering senseless)
{
	const MemoryOperand *memory = instr->memory;

	if (memory->ordering == senseless || memory->ordering == ORDERING_ACQUIRE_RELEASE)
		complain(verifier, memory->loc, "%s cannot %s", opcode_text(verifier, instr),
			 senseless == ORDERING_ACQUIRE ? "acquire" : "release");
}

static void check_access(Verifier *verifier, const Instr *instr, Ordering senseless)
{
	const ValueType value = type_at(verifier, instr, 0);

	if (!has_accesses(verifier, instr, 1))
		return;
	check_ordering(verifier, instr, senseless);
	if (type_bytes(instr->memory->type) > type_bytes(value) &&
	    (instr->memory->type.scalable || !value.scalable))
		complain_of(verifier, instr->operands, "at least the %" PRIu64 " bytes accessed",
			    type_bytes(instr->memory->type));
}

void loads(Verifier *verifier, const Instr *instr)
{
	check_access(verifier, instr, ORDERING_RELEASE);
}

void stores(Verifier *verifier, const Instr *instr)
{
	check_access(verifier, instr, ORDERING_ACQUIRE);
}

void loads_extending(Verifier *verifier, const Instr *instr)
{
	if (!has_accesses(verifier, instr, 1))
		return;
	check_ordering(verifier, instr, ORDERING_RELEASE);
	if (type_bits(instr->memory->type) >= type_bits(type_at(verifier, instr, 0)))
		complain_of(verifier, instr->operands, "more than the %" PRIu64 " bits loaded",
			    type_bits(instr->memory->type));
}

/* Memory operand `index` describes what the pointer in operand `index` points at. */
static void check_side(Verifier *verifier, const Instr *instr, unsigned index, MemoryFlag direction)
{
	const MemoryOperand *memory = &instr->memory[index];
	const uint32_t space = type_at(verifier, instr, index).address_space;

	if ((memory->flags & (MEMORY_LOAD | MEMORY_STORE)) != direction ||
	    memory->address_space != space)
		complain(verifier, memory->loc,
			 "expected this to describe a %s in address space %u",
			 direction == MEMORY_LOAD ? "load" : "store", space);
}

static void check_tail_flag(Verifier *verifier, const Instr *instr)
{
	if (instr->opcode != OP_G_MEMCPY_INLINE)
		expect_range(verifier, &instr->operands[opcode_operand_count(instr->opcode) - 1], 0,
			     1);
}

void copies_memory(Verifier *verifier, const Instr *instr)
{
	check_tail_flag(verifier, instr);
	if (!has_accesses(verifier, instr, 2))
		return;
	check_side(verifier, instr, 0, MEMORY_STORE);
	check_side(verifier, instr, 1, MEMORY_LOAD);
	if (type_bytes(instr->memory[0].type) != type_bytes(instr->memory[1].type))
		complain(verifier, instr->memory[1].loc, "the load and the store differ in size");
}

void fills_memory(Verifier *verifier, const Instr *instr)
{
	check_tail_flag(verifier, instr);
	if (has_accesses(verifier, instr, 1))
		check_side(verifier, instr, 0, MEMORY_STORE);
}

/* For writing or not, how local, and for data or for code. */
void prefetches(Verifier *verifier, const Instr *instr)
{
	expect_range(verifier, &instr->operands[1], 0, 1);
	expect_range(verifier, &instr->operands[2], 0, 3);
	expect_range(verifier, &instr->operands[3], 0, 1);
}

/* The opcode repeats what the intrinsic's declaration says, for code that does not look it up. */
static void check_intrinsic_opcode(Verifier *verifier, const Operand *callee)
{
	static const Opcode opcodes[2][2] = {
		{ OP_G_INTRINSIC, OP_G_INTRINSIC_W_SIDE_EFFECTS },
		{ OP_G_INTRINSIC_CONVERGENT, OP_G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS },
	};
	const Intrinsic intrinsic = (Intrinsic)callee->imm;
	const Opcode wanted =
		opcodes[intrinsic_is_convergent(intrinsic)][intrinsic_reaches_memory(intrinsic)];

	if (callee->parent->opcode != wanted)
		complain(verifier, callee->loc, "%s calls %.*s; expected %.*s for it",
			 opcode_text(verifier, callee->parent), STR_ARG(intrinsic_name(intrinsic)),
			 STR_ARG(opcode_name(wanted)));
}

void calls_intrinsic(Verifier *verifier, const Instr *instr)
{
	const unsigned results = instr_explicit_def_count(instr);

	if (results == instr->operand_count || instr->operands[results].kind != OPERAND_INTRINSIC)
		complain(verifier, instr->loc,
			 "%s names no intrinsic; expected it as the first source",
			 opcode_text(verifier, instr));
	else
		check_intrinsic_opcode(verifier, &instr->operands[results]);
}
