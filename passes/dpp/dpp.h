/* What the files of gcn-dpp-combine share. */
#ifndef PASSES_DPP_DPP_H
#define PASSES_DPP_DPP_H

#include "mir/analysis/census.h"
#include "mir/encoding.h"
#include "passes/pass.h"

typedef struct {
	Pass *pass;
	Census census;
} Dpp;

/* ---- origin.c ---- */

typedef enum {
	ORIGIN_UNDEFINED,
	ORIGIN_ARBITRARY, /* from IMPLICIT_DEF */
	ORIGIN_CONSTANT,
	ORIGIN_COMPUTED,
} OriginKind;

typedef struct {
	OriginKind kind;
	int64_t constant;
} Origin;

/* What a virtual register holds, as seen through copies and the building of tuples. */
Origin trace_origin(const Function *fn, const Operand *operand);
/* `value` as the `old` operand of a DPP instruction: undef if nothing defines it. */
Operand old_operand(const Function *fn, const Operand *value);

/* ---- readers.c ---- */

/* A DPP move, and how its readers will treat the lanes that have no lane to read from. */
typedef struct {
	Instr *move;
	/* They compute with zero, and `old` is a register that does not matter. */
	bool reads_zero;
	Operand old;
	/* Otherwise they keep src1, so this has to be their identity. */
	int64_t filler;
} Shuffle;

/* Builds, before the reader of `use`, its equal that shuffles for itself.  APPLIED if it can. */
Verdict build_shuffling_reader(Dpp *dpp, const Shuffle *shuffle, const Operand *use, Instr **built);

/* Whether the 64-bit ALU knows the move's pattern: row_share, which gfx90a calls row_newbcast. */
static inline bool suits_double_alu(const Instr *move)
{
	return instr_named_imm(move, NAME_dpp_ctrl) >> 4 == 0x15;
}

#endif
