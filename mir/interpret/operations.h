/* The rows of operations.def, and their evaluation for one lane. */
#ifndef MIR_INTERPRET_OPERATIONS_H
#define MIR_INTERPRET_OPERATIONS_H

#include "mir/interpret/number.h"

/* Wide enough that sums and products of register values are exact. */
typedef __int128 Wide;

enum { SOURCE_LIMIT = 4 };

typedef enum : uint8_t {
	FAMILY_BITWISE,
	FAMILY_CARRYING,
	FAMILY_CHOOSING,
	FAMILY_INTEGER,
	FAMILY_REAL,
	FAMILY_FLUSHING,
} Family;

typedef struct {
	char stem[16];
	char signature[7];
	Family family;
} Operation;

typedef struct {
	Wide integers[SOURCE_LIMIT]; /* of a real number, its bits */
	double reals[SOURCE_LIMIT];
	Format format; /* the last type in the opcode's name */
	Format result;
	uint8_t condition; /* of a comparison: a bit each for less, equal, greater and unordered */
	bool signalled;	   /* a source is a signalling NaN, and the mode heeds those */
} Arguments;

/* nullptr if no row of that stem gives a real number, or an integer, as asked. */
const Operation *operation_find(Str stem, bool real);

static inline bool operation_is_real(const Operation *operation)
{
	return operation->family >= FAMILY_REAL;
}

Wide operation_integer(const Operation *operation, const Arguments *in);
double operation_real(const Operation *operation, const Arguments *in);

#endif
