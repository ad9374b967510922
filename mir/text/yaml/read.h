/* Reads a function's keys into `parser->keys`. */
#ifndef MIR_TEXT_YAML_READ_H
#define MIR_TEXT_YAML_READ_H

#include "mir/text/parse/parser.h"

void read_keys(Parser *parser, DocumentParts parts);

/* Needed after an error, which leaves read_keys by a jump. */
void release_yaml_reader(Parser *parser);

#endif
