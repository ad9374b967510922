/*
 * The parser comes here when it meets something that outdated.h may explain.  It
 * goes on as if it had read today's spelling, and leaves a revision for `-upgrade` to make in the
 * text.
 *
 * A change whose meaning is not certain needs consent.  `-upgrade` gives it, and so does a function
 * that an older llc printed, since that was valid as it stood.
 */
#ifndef MIR_TEXT_UPGRADE_UPGRADE_H
#define MIR_TEXT_UPGRADE_UPGRADE_H

#include "mir/text/parse/parser.h"
#include "mir/text/upgrade/outdated.h"

/* Fails under -no-upgrade.  The replacement is copied. */
void revise(Parser *parser, Revision revision);

/* Of text that the scanner is reading. */
void revise_text(Parser *parser, Str text, Str replacement, const char *reason);

/* Today's name for `name`, which is at `loc`; `name` itself if the table lacks it. */
Str upgrade_name(Parser *parser, const Rename *table, Str name, Loc loc);

/* ---- instr.c ---- */

/* For a name that is no opcode.  Fails unless it was one. */
Opcode upgrade_opcode(Parser *parser, Str name);

/* For `parser->operands`, once read.  Returns the opcode that they belong to today. */
Opcode upgrade_operands(Parser *parser, Opcode opcode);

/* ---- reshape.c ---- */

/* For an instruction that has more or fewer explicit operands than its opcode declares. */
void upgrade_operand_count(Parser *parser, Opcode opcode);

/* Adds an operand that the instruction lacks, if it once had no need of it. */
bool upgrade_implicit(Parser *parser, Opcode opcode, Operand operand);

/* ---- classes.c ---- */

/* For a name that is no allocatable class.  NO_CLASS unless it was one. */
RegClass upgrade_class(Parser *parser, Str name, const char **reason);

/* Once the body is read: narrows classes, and revises each mention of one that has changed. */
void upgrade_class_mentions(Parser *parser);

/* ---- keys.c ---- */

/* For a savePoint or restorePoint that is a single value, written as `span`. */
void upgrade_save_point(Parser *parser, Scalar value, Revision span, SavePointList *points);

/* Once the properties are known. */
void upgrade_stack_adjustment(Parser *parser);

/* ---- module.c ---- */

/* Fills `file->revisions` with those that the IR module needs. */
void upgrade_module(MirFile *file);

#endif
