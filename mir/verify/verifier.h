/*
 * What the verifier's files share.  Each checks one subject, and verify.c walks the function once.
 *
 * A fault is of one of two sorts.  A broken shape (a missing operand, an immediate where a register
 * belongs) is refused, since passes index by shape.  Anything else is code that passes can handle
 * but the hardware or a later stage could not: a complaint, which a lenient run only warns of.
 */
#ifndef MIR_VERIFY_VERIFIER_H
#define MIR_VERIFY_VERIFIER_H

#include "mir/analysis/order.h"
#include "mir/analysis/reserved.h"
#include "mir/verify/verify.h"

typedef struct PhysicalLiveness PhysicalLiveness;
typedef struct VirtualLiveness VirtualLiveness;

typedef struct {
	const Function *fn;
	const Subtarget *target;
	VerifyOptions options;
	Diagnostics *diagnostics;
	Arena arena;
	ReservedRegs reserved;
	BlockOrders orders;
	uint32_t *ranks; /* by block number: its place in reverse postorder, from 1 */
	PhysicalLiveness *physical;
	VirtualLiveness *virtual;
	uint32_t *block_marks; /* by block number; a check takes a fresh `mark` for its own use */
	uint32_t mark;
	uint32_t refusals, errors;
} Verifier;

static inline bool has_property(const Verifier *verifier, Property property)
{
	return verifier->fn->properties & property;
}

/* 0 for a block that the entry does not reach. */
static inline uint32_t block_rank(const Verifier *verifier, const Block *block)
{
	return verifier->ranks[block->number];
}

static inline bool is_reachable(const Verifier *verifier, const Block *block)
{
	return block_rank(verifier, block);
}

/* No type for anything but a generic register. */
static inline ValueType value_type_of(const Verifier *verifier, const Operand *operand)
{
	return is_virtual(operand) ? reg_info(verifier->fn, operand->reg)->type : (ValueType){};
}

/* The class of the same width and banks whose tuples all start at an even register. */
static inline RegClass aligned_class(RegClass reg_class)
{
	return class_for_width(class_banks(reg_class), class_bits(reg_class), true);
}

/* ---- report.c ---- */

[[gnu::cold, gnu::format(printf, 3, 4)]]
void refuse(Verifier *verifier, Loc loc, const char *format, ...);
[[gnu::cold, gnu::format(printf, 3, 4)]]
void complain(Verifier *verifier, Loc loc, const char *format, ...);

/* Each says "src0 of V_ADD_F32_e64 is $sgpr0; expected " and then the formatted text. */
[[gnu::cold, gnu::format(printf, 3, 4)]]
void refuse_operand(Verifier *verifier, const Operand *operand, const char *format, ...);
[[gnu::cold, gnu::format(printf, 3, 4)]]
void complain_of(Verifier *verifier, const Operand *operand, const char *format, ...);

/* Complaints about what llc's own pipeline writes, which are warnings in a function from IR. */
[[gnu::cold, gnu::format(printf, 3, 4)]]
void forgive(Verifier *verifier, Loc loc, const char *format, ...);
[[gnu::cold, gnu::format(printf, 3, 4)]]
void forgive_of(Verifier *verifier, const Operand *operand, const char *format, ...);

/* ---- texts.c: pieces of messages, as the user's file spells them, in the verifier's arena ---- */

const char *opcode_text(Verifier *verifier, const Instr *instr);
const char *operand_text(Verifier *verifier, const Operand *operand);
const char *physical_text(Verifier *verifier, Reg reg);
const char *block_text(Verifier *verifier, const Block *block);
const char *class_text(Verifier *verifier, RegClass reg_class);
const char *type_text(Verifier *verifier, ValueType type);
const char *processor_text(Verifier *verifier);

/* ---- One instruction.  The checks after the first rely on the shape that it finds whole. ---- */

typedef void InstrCheck(Verifier *verifier, const Instr *instr);

bool check_shape(Verifier *verifier, const Instr *instr);
InstrCheck check_registers;

/* By kind of opcode: shared_opcodes.c, generic/ and amdgcn/. */
InstrCheck check_shared_instr, check_generic_instr, check_target_instr;

/* Parts of those. */
InstrCheck check_shared_shape, check_asm_shape, check_asm_targets;

/* ---- Blocks and the function ---- */

/* Whether the lists that tie the function together are sound.  Only a pass can break them. */
bool check_links(Verifier *verifier);
void check_edges(Verifier *verifier, const Block *block);
void check_phi_inputs(Verifier *verifier, const Instr *phi);
void check_block_exit(Verifier *verifier, const Block *block);
void check_call_frames(Verifier *verifier);
void check_stack_protector(Verifier *verifier);
void check_convergence_tokens(Verifier *verifier);

/* ---- Liveness, followed a bundle at a time.  `end` is the instruction after the bundle. ---- */

#define for_each_bundle_operand(operand, first, end)                                               \
	for (const Instr *member = (first); member != (end); member = member->next)                \
		for (const Operand *operand = member->operands,                                    \
				   *operand##_end = operand + member->operand_count;               \
		     operand < operand##_end; operand++)

void physical_liveness_start(Verifier *verifier);
void physical_liveness_enter(Verifier *verifier, const Block *block);
void physical_liveness_step(Verifier *verifier, const Instr *first, const Instr *end);
void physical_liveness_leave(Verifier *verifier, const Block *block);
void physical_liveness_finish(Verifier *verifier);

void virtual_liveness_start(Verifier *verifier);
void virtual_liveness_step(Verifier *verifier, const Instr *first, const Instr *end);
void virtual_liveness_finish(Verifier *verifier);

#endif
