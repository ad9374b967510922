/* -report: one HTML page.  This side writes the data as JSON; page.html holds all that draws it. */
#ifndef SRC_MIRRUN_REPORT_REPORT_H
#define SRC_MIRRUN_REPORT_REPORT_H

#include "passes/rule_log.h"
#include "src/mirrun/snapshot.h"

/* The functions' data stands between these two. */
Str report_opening(Arena *arena);
Str report_closing(Arena *arena);

/* Call these in order, the second after each pass.  `body` is always the function's present one. */
void report_begin_function(Buffer *out, const Source *source, const Function *fn,
			   const Snapshot *body);

typedef struct {
	const char *pass;
	const Snapshot *before, *body;
	const Rows *rows;
	const RuleEvents *events;
} ReportStep;

void report_step(Buffer *out, const Source *source, const Function *fn, ReportStep step);
void report_end_function(Buffer *out, const Function *fn);

#endif
