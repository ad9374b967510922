/* The notation in which expansions.c says what a scalar instruction becomes. */
#ifndef PASSES_SHARED_VALU_EXPANSION_H
#define PASSES_SHARED_VALU_EXPANSION_H

#include "passes/shared/valu/lowering.h"

/* A source of a step: a 32-bit constant, or a name that lies above all of those. */
typedef int64_t Term;

constexpr Term TERM_SOURCE = INT64_C(1) << 32;
constexpr Term TERM_TEMPORARY = INT64_C(1) << 33;

/* The scalar instruction's sources, flags and all. */
constexpr Term X = TERM_SOURCE;
constexpr Term Y = TERM_SOURCE | 1;

/* A new register.  They are created in the order of these numbers, which shows in the output. */
#define T(number) (TERM_TEMPORARY | (number))

/* Marks that may be ORed into a name. */
constexpr Term SHARED = INT64_C(1) << 34; /* a source without its kill flag */
constexpr Term EARLY = INT64_C(1) << 35;  /* the same, if the other source is the same register */
constexpr Term KILLED = INT64_C(1) << 36;
constexpr Term HI16 = INT64_C(1) << 37;

/* After a step's sources, sets its clamp bit. */
constexpr Term CLAMP = INT64_C(1) << 38;

typedef enum : uint8_t {
	VGPR,
	SGPR,
	SGPR_BUT_M0,
	PAIR,
	UNALIGNED_PAIR, /* its readers narrow the class if they need an even register */
	SAME_BANK,	/* as the source of which it is a dword */
} Storage;

enum { TERM_LIMIT = 3, STEP_LIMIT = 11 };

/*
 * One instruction, without its modifiers.  REG_SEQUENCE joins two dwords.  EXTRACT_SUBREG stands
 * for a copy of one, and builds nothing for a constant or a physical register.
 */
typedef struct {
	Term result;
	Storage storage;
	Opcode opcode;
	Term terms[TERM_LIMIT];
} Step;

typedef enum : uint8_t {
	ALWAYS,
	IF_CARRYLESS_SUMS,
	IF_TRUE16,
	IF_NO_WIDE_PRODUCT,
	IF_X_IS_SCALAR,
	IF_Y_IS_SCALAR,
} Condition;

typedef struct {
	Opcode scalar;
	Condition condition;
	char summary[52];	/* for -explain */
	bool mends_at_once;	/* the last step's operands do not wait for valu_finish */
	Step steps[STEP_LIMIT]; /* the last gives the result */
	Term moves_next[2];	/* the scalar steps that move in their turn, by their results */
} Expansion;

/* The first that fits an instruction decides. */
extern const Expansion expansions[];
extern const size_t expansion_count;

#endif
