/*
 * Command lines in the style of LLVM's tools: one dash or two, a value after `=` or a space, and
 * options and operands in any order.  getopt_long_only would also accept abbreviations, which
 * would turn an llc option that we lack into a different one that we have.
 */
#ifndef MIR_SUPPORT_COMMAND_LINE_H
#define MIR_SUPPORT_COMMAND_LINE_H

#include "mir/support/executable.h"

typedef enum {
	OPTION_FLAG,	 /* -name, or -name=true|false|1|0 */
	OPTION_VALUE,	 /* -name=VALUE or -name VALUE */
	OPTION_OPTIONAL, /* -name or -name=VALUE */
	OPTION_ATTACHED, /* as OPTION_VALUE, and also -nameVALUE */
} OptionKind;

typedef struct {
	const char *name;
	OptionKind kind;
	const char *value_name;
	const char *help; /* nullptr leaves the option out of the list */
} OptionSpec;

/* Turn one list of X(ID, "name", KIND, "VALUE", "help") into OPT_ID enumerators and into specs. */
#define OPTION_ENUMERATOR(id, name, kind, value, help) OPT_##id,
#define OPTION_SPEC(id, name, kind, value, help) { name, OPTION_##kind, value, help },

typedef struct {
	int failure_status; /* after a mistake in the words */
	const OptionSpec *specs;
	size_t spec_count;
	char *const *rest; /* the words still to read, ending in nullptr */
	bool options_ended;
} CommandLine;

enum { ARGUMENT_OPERAND = -1 };

typedef struct {
	int option;	   /* an index into the specs, or ARGUMENT_OPERAND */
	const char *value; /* nullptr if none was given */
	bool enabled;	   /* false only for a flag given as false */
} Argument;

/* Reads the next argument, or returns false at the end.  Exits on an unknown or malformed one. */
bool command_line_next(CommandLine *line, Argument *argument);

/* The argument's value as a number; exits if it is none or above `limit`. */
uint64_t command_line_number(const CommandLine *line, const Argument *argument, uint64_t limit);

/* Prints the usage and each option that has help text, and exits. */
[[noreturn]] void command_line_print_help(const CommandLine *line, const char *usage);

/* As give_up, but with the command line's own failure status. */
[[noreturn, gnu::format(printf, 2, 3)]]
void command_line_fail(const CommandLine *line, const char *format, ...);

#endif
