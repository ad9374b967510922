/* A function made ready to run many times. */
#ifndef MIR_INTERPRET_PROGRAM_H
#define MIR_INTERPRET_PROGRAM_H

#include "mir/interpret/computation.h"
#include "mir/interpret/control.h"
#include "mir/interpret/moves.h"
#include "mir/interpret/opaque.h"

typedef enum : uint8_t {
	STEP_NOTHING,
	STEP_MOVE,
	STEP_COMPUTATION,
	STEP_OPAQUE,
	STEP_CONTROL,
	STEP_PHI,
} StepKind;

typedef struct {
	union {
		Move *move;
		const Computation *computation;
		const Opaque *opaque;
		const Control *control;
		Place incoming; /* where a PHI's predecessors leave its value */
	};
	StepKind kind;
	bool starts_register;  /* it writes a part as `undef`, which forgets the rest */
	bool rejoins_in_place; /* its mask is not ready at the top of the block */
} Step;

typedef struct {
	OperandList saved_masks; /* of the lanes that rejoin at the top */
	OperandList phi_inputs;	 /* what the block hands to its successors */
} BlockPlan;

typedef struct {
	Layout layout;
	Step *steps;	  /* by instruction id */
	BlockPlan *plans; /* by block number */
	uint32_t instr_count;
} Program;

void program_init(Program *program, Arena *arena, const Function *fn, Leeway leeway);

enum { NO_WATCHED_LANE = -1 };

/* A run is cut short at the end of the block in which it reaches either. */
typedef struct {
	uint64_t steps, effects;
} Allowance;

/* Runs a started wave, tracing the results in one lane if asked. */
void program_run(const Program *program, Wave *wave, Allowance allowance, int watched_lane);

#endif
