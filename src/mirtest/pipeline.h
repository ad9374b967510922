/* Starts the programs of one pipeline, waits for them, and judges how they ended. */
#ifndef MIRTEST_PIPELINE_H
#define MIRTEST_PIPELINE_H

#include "src/mirtest/shell.h"

/* Adds to the shell's capture and transcript.  Unless it passes, `reason` says why. */
LineResult pipeline_run(Shell *shell, const Pipeline *pipeline);

#endif
