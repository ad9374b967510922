/* Strings in YAML, quoted exactly where llc quotes them. */
#ifndef MIR_TEXT_YAML_QUOTING_H
#define MIR_TEXT_YAML_QUOTING_H

#include "mir/support/buffer.h"

void put_yaml_string(Buffer *out, Str text);

#endif
