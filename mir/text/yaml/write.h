/* Prints records as LLVM's YAML writer lays them out, down to its padding and line breaks. */
#ifndef MIR_TEXT_YAML_WRITE_H
#define MIR_TEXT_YAML_WRITE_H

#include "mir/text/yaml/schema.h"

/* One line or more for each key.  `simplify` leaves out the keys that have their defaults. */
void yaml_write(Buffer *out, const Field *mapping, const void *record, bool simplify);

#endif
