/* Finds words in a NOT pattern that look like opcodes and that no MIR can hold. */
#ifndef MIRTEST_OPCODE_WORDS_H
#define MIRTEST_OPCODE_WORDS_H

#include "src/mirtest/test.h"

/* `pattern` lies in the test's text, or else faults are reported at `elsewhere`. */
void lint_forbidden_opcodes(Test *test, Str pattern, bool literal, Loc elsewhere);

#endif
