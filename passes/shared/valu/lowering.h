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

/* Each of these gives the lowering of an instruction that it knows, or else nullptr. */

/* condition.c: comparisons, selects and branches */
Lower *condition_lowering(const Subtarget *target, Opcode opcode);
/* direct.c: what only some processors can do in one step */
Lower *shortcut_lowering(const Subtarget *target, Opcode opcode);
/* wide.c: 64-bit logic and sign extension */
Lower *wide_lowering(Opcode opcode);
/* expand.c: fixed sequences */
Lower *listed_lowering(const Instr *scalar);
/* direct.c: one instruction for one */
Lower *direct_lowering(const Subtarget *target, Opcode opcode);

/* The one vector opcode that does the same with the same sources, or NO_OPCODE. */
Opcode vector_opcode(const Subtarget *target, Opcode scalar);

/* Declines if a source is a symbol, whose dwords have no names. */
Verdict check_has_dwords(const Lowering *lowering);

/* The field that src1 of S_BFE_* describes. */
typedef struct {
	unsigned offset, width;
} BitField;

static inline BitField bit_field(const Operand *packed)
{
	return (BitField){ packed->imm & 0x3f, packed->imm >> 16 & 0x7f };
}

/* ---- scc.c ---- */

typedef struct {
	OperandList uses;
	bool needs_scc;	   /* some reader cannot take a mask, or is in another block */
	bool vcc_unusable; /* some reader cannot take $vcc as the writer leaves it */
} SccReaders;

SccReaders scc_readers(ValuMove *move, const Instr *writer);

/* nullptr if it is in another block. */
Instr *scc_writer(ValuMove *move, const Instr *reader);

/* The implicit $scc of a select, a branch or a sum with carry, or the mask that has replaced it. */
const Operand *condition_of(const Instr *instr);

/* Makes the readers take their condition from `mask`, and queues those that then have to move. */
void hand_condition_over(const Lowering *lowering, const SccReaders *readers, Reg mask);

/* Whether the $scc that `instr` writes matters, and is not the carry of its vector form. */
bool scc_would_be_lost(ValuMove *move, const Instr *instr);

/* Around the vector form of a sum: puts its carry-in in $vcc, and hands its carry-out on. */
void route_carry_in(const Lowering *lowering);
void route_carry_out(const Lowering *lowering);

#endif
