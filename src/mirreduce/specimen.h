/* A MIR file, loaded whole and verified. */
#ifndef SRC_MIRREDUCE_SPECIMEN_H
#define SRC_MIRREDUCE_SPECIMEN_H

#include "src/mirreduce/options.h"

/* It points into itself, so it must stay where it was loaded. */
typedef struct {
	Arena arena;
	Source source;
	Diagnostics diagnostics;
	MirFile *file;
	VECTOR(Function *) functions;
} Specimen;

/* False if it does not load or verify; `diagnostics` says why.  Release it either way. */
bool specimen_load(Specimen *specimen, const Options *options, const char *name, Str text);
void specimen_release(Specimen *specimen);

/* nullptr if it has no function of that name. */
const Function *specimen_function(const Specimen *specimen, Str name);

#endif
