/* The passes of passes.def and their settings, for the programs that run them. */
#ifndef PASSES_REGISTRY_H
#define PASSES_REGISTRY_H

#include "passes/rule_log.h"

typedef enum {
#define PASS(function, name, needs, description) PASS_##function,
#include "passes/passes.def"
#undef PASS
	PASS_COUNT
} PassId;

typedef VECTOR(PassId) PassList;

const char *pass_name(PassId id);
const char *pass_description(PassId id);
bool pass_find(Str name, PassId *found);
Str pass_nearest(Str name);

size_t setting_count(void);
const Setting *setting_at(size_t index);

typedef struct {
	Diagnostics *diagnostics;
	const uint32_t *settings; /* by index; nullptr for the usual values */
	RuleLog *log;		  /* or nullptr */
} PassContext;

/* False after an error, as when the function lacks a property that the pass needs. */
bool pass_run(PassId id, Function *fn, PassContext context);

#endif
