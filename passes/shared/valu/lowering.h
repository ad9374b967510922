/* What the files of this folder share. */
#ifndef PASSES_SHARED_VALU_LOWERING_H
#define PASSES_SHARED_VALU_LOWERING_H

#include "passes/shared/legalize.h"
#include "passes/shared/moves.h"
#include "passes/shared/transfer.h"
#include "passes/shared/valu.h"

typedef struct {
	Instr *scc_source; /* the last writer of $scc before it, if a search has passed here */
	bool queued, deferred, touched;
	bool hides_scc; /* it stands where $scc was written, so no earlier value is read past it */
} InstrState;

struct ValuMove {
	Pass *pass;
	Function *fn;
	InstrList queue, deferred, touched;
	VECTOR(InstrState) states; /* by id */
};

/* One scalar instruction on its way out. */
typedef struct {
	ValuMove *move;
	Pass *pass;
	Function *fn;
	Instr *scalar;
	const Operand *sources; /* its operands after the results */
	Cursor cursor;
} Lowering;

/* ---- queue.c ---- */

/* Valid until the next call. */
InstrState *valu_state(ValuMove *move, const Instr *instr);

/* Has valu_finish settle its operands. */
Instr *valu_touch(ValuMove *move, Instr *instr);

/* Queues the readers of `reg` that cannot take a vector there. */
void queue_scalar_readers(ValuMove *move, Reg reg);

/* Erases the scalar instruction, once all that stands for it is built. */
void retire(const Lowering *lowering);

/* As retire, and its readers read `result` instead. */
void retire_as(const Lowering *lowering, Reg result);

#define EMIT(lowering, opcode, ...)                                                                \
	valu_touch((lowering)->move, BUILD_PLAIN((lowering)->cursor, opcode, __VA_ARGS__))

static inline Reg new_vgpr(const Lowering *lowering)
{
	return reg_create(lowering->fn, CLASS_VGPR_32);
}

static inline Reg new_vgpr_pair(const Lowering *lowering)
{
	return reg_create(lowering->fn, subtarget_class(&lowering->fn->target, BANK_VGPR, 64));
}

static inline bool has_carryless_sums(const Subtarget *target)
{
	return subtarget_has(target, FEATURE_add_no_carry_insts);
}

/* ---- neutral.c ---- */

/* COPY, PHI and the others that work in any bank. */
void move_bank_neutral(ValuMove *move, Instr *instr);

/* ---- The lowerings.  Each declines before it edits, or retires the scalar instruction. ---- */

typedef Verdict Lower(const Lowering *lowering);

/* narrow.c: the lowering of a 32-bit or one-for-one opcode, or nullptr. */
Lower *narrow_lowering(const Subtarget *target, Opcode opcode);

/* The one vector opcode that does the same with the same sources, or NO_OPCODE. */
Opcode vector_opcode(const Subtarget *target, Opcode scalar);

/* wide.c: the lowering of a 64-bit opcode that takes several instructions, or nullptr. */
Lower *wide_lowering(const Subtarget *target, Opcode opcode);

/* The field that src1 of S_BFE_* describes. */
typedef struct {
	unsigned offset, width;
} BitField;

static inline BitField bit_field(const Operand *packed)
{
	return (BitField){ packed->imm & 0x3f, packed->imm >> 16 & 0x7f };
}

/* condition.c: the lowering of a comparison, a select or a branch, or nullptr. */
Lower *condition_lowering(const Subtarget *target, Opcode opcode);

/* Whether the $scc that `instr` writes matters, and is not the carry of its vector form. */
bool scc_would_be_lost(ValuMove *move, const Instr *instr);

/* Around the vector form of a sum: puts its carry-in in $vcc, and hands its carry-out on. */
void route_carry_in(const Lowering *lowering);
void route_carry_out(const Lowering *lowering);

#endif
