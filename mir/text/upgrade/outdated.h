/* How the MIR of earlier LLVM releases differs from today's, as tables.  mir(5) lists the same. */
#ifndef MIR_TEXT_OUTDATED_H
#define MIR_TEXT_OUTDATED_H

#include "mir/support/arena.h"

/* What an instruction must show for a row to apply, if its opcode still exists. */
typedef enum {
	WHEN_NAME_IS_GONE,
	WHEN_WITHOUT_HALVES, /* no register of it is 16 bits wide */
	WHEN_WITH_AGPR,
	WHEN_RESULT_IS_128_BITS,
} RenameCondition;

/* In each table `pattern` is a shell pattern for names, and the last row has none. */

/* The last `part` of the name is now `replacement`.  An empty part is at the end. */
typedef struct {
	const char *pattern, *part, *replacement, *reason;
	RenameCondition condition;
} Rename;

extern const Rename renamed_opcodes[], renamed_classes[], renamed_masks[], renamed_keys[];
extern const Rename renamed_processors[];

/*
 * Where the opcode has the operands `now`, it had those in `before`.  The bits glc, slc and dlc go
 * into cpol.  Any other operand that has gone must be 0, and a new one is 0.
 */
typedef struct {
	const char *pattern, *before, *now, *reason;
} Reshape;

extern const Reshape reshaped_opcodes[];

typedef struct {
	const char *pattern, *reason;
} Remark;

/* Those that have gained an implicit operand, and those that nothing can stand in for. */
extern const Remark widened_opcodes[], retired_opcodes[];

bool name_matches(const char *pattern, Str name);

/* The name that a matching row gives. */
Str renamed(Arena *arena, const Rename *row, Str name);

/* The first row that matches and has no condition; nullptr if there is none. */
const Rename *find_rename(const Rename *table, Str name);
const Remark *find_remark(const Remark *table, Str name);

#endif
