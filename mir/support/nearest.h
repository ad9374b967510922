/* Finds the valid name that a misspelt one most resembles, for "did you mean". */
#ifndef MIR_SUPPORT_NEAREST_H
#define MIR_SUPPORT_NEAREST_H

#include "mir/support/str.h"

/* Start with only `.wanted` set, offer every valid name, then read `best`. */
typedef struct {
	Str wanted;
	Str best;
	unsigned distance;
} Nearest;

void nearest_offer(Nearest *nearest, Str candidate);

#endif
