/* The steps that turn a document's keys into its function, in the order function.c takes them. */
#ifndef MIR_TEXT_LOAD_STEPS_H
#define MIR_TEXT_LOAD_STEPS_H

#include "mir/text/parse/parser.h"

/* For a function that has no document, once the target is known. */
void imply_keys(Parser *parser);

void load_register_keys(Parser *parser);
void load_live_in_keys(Parser *parser);
void load_metadata_nodes(Parser *parser);

/* Once the blocks exist. */
void load_frame(Parser *parser);
void load_tables(Parser *parser);

/* A part of load_frame. */
void load_save_points(Parser *parser, SavePointList *points);

/* Checks a key that names a block, and gives it the block's new number. */
void load_block_key(Parser *parser, Scalar *value);

/* For each instruction as it is read: on a huge function, a later walk would miss the cache. */
void note_objections(Objections *objections, const Instr *instr);

/* Once the body is read. */
void load_called_globals(Parser *parser);
void load_info(Parser *parser);
void load_properties(Parser *parser);

#endif
