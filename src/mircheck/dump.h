/* Prints the input with each annotation under the line that it concerns. */
#ifndef MIRCHECK_DUMP_H
#define MIRCHECK_DUMP_H

#include "src/mircheck/report.h"

void dump_input(const Report *report);
void dump_print_legend(void);

#endif
