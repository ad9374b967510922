/* The files that a run writes.  Each of these exits if it cannot do its part. */
#ifndef SRC_MIRRUN_OUTPUT_H
#define SRC_MIRRUN_OUTPUT_H

#include "src/mirrun/job.h"

void write_mir(const Job *job, Results *results, const char *path);

/* Those of -remarks, -report and -dot-cfg, which after an error hold what came before it. */
void write_side_files(const Job *job, Results *results);

/* Before the run: refuses a side file that would replace the input or another output. */
void check_side_files(const Options *options);

#endif
