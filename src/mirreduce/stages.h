/*
 * The ways to simplify a file.  Each chosen piece becomes something that its stage does not offer
 * again and that no other stage turns back, so a reduction always ends.  A stage need not keep the
 * file valid: a candidate that does not verify is dropped unseen.
 */
#ifndef SRC_MIRREDUCE_STAGES_H
#define SRC_MIRREDUCE_STAGES_H

#include "src/mirreduce/draft.h"
#include "src/mirreduce/surgery.h"

typedef void TextStage(Arena *arena, Draft *draft, Choice *choice);
typedef void CodeStage(Surgery *surgery, Choice *choice);

/* module.c */
TextStage drop_functions, drop_module, drop_ir_bodies, drop_ir_entities, drop_ir_attributes;

/* keys.c */
TextStage drop_keys, drop_nested_keys;

/* blocks.c */
CodeStage drop_blocks, take_first_edges, take_last_edges, end_blocks, merge_blocks;

/* instructions.c */
CodeStage drop_instructions, turn_into_inputs, bypass_instructions, turn_into_readers,
	turn_into_undef;

/* details.c */
CodeStage drop_ir_references, drop_operands, drop_memory_operands, drop_flags, drop_live_ins,
	renumber_registers;

#endif
