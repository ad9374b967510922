/* Printing MIR, byte for byte as llc 22 does. */
#ifndef MIR_TEXT_PRINT_H
#define MIR_TEXT_PRINT_H

#include "mir/text/load.h"

/* The first document: the embedded module as written, or a stub for the functions parsed. */
void print_module(Buffer *out, const MirFile *file);

/* Once the file is finished: its text, with only the outdated spots rewritten. */
void print_upgraded(Buffer *out, const MirFile *file);

/* One function's document.  `simplify` is -simplify-mir. */
void print_function(Buffer *out, const Function *fn, bool simplify);

/* Pieces of a body, for messages and reports.  Only print_body ends in a newline. */
void print_body(Buffer *out, const Function *fn);
void print_instr(Buffer *out, const Instr *instr);
void print_frame_index(Buffer *out, const Frame *frame, int32_t index);
void print_reg(Buffer *out, const Function *fn, Reg reg);

#endif
