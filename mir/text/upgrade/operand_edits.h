/* Edits that change `parser->operands` and revise their text together. */
#ifndef MIR_TEXT_UPGRADE_OPERAND_EDITS_H
#define MIR_TEXT_UPGRADE_OPERAND_EDITS_H

#include "mir/text/upgrade/upgrade.h"

/* Up to the first implicit operand. */
unsigned explicit_operands_read(const Parser *parser);

/* The text of an immediate. */
Str written_digits(const Parser *parser, const Operand *operand);

void insert_operand(Parser *parser, unsigned index, Operand operand, const char *reason);

/* Of an immediate that follows another source. */
void remove_operand(Parser *parser, unsigned index, const char *reason);

void set_operand(Parser *parser, Operand *operand, int64_t value, const char *reason);

#endif
