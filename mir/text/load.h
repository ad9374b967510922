/* Reading a .mir file: first its outline and IR module, then each function on its own. */
#ifndef MIR_TEXT_LOAD_H
#define MIR_TEXT_LOAD_H

#include "mir/function.h"
#include "mir/support/diagnostics.h"

/* What the command line says of the target.  An empty field says nothing. */
typedef struct {
	Str triple, processor, features;
	Str architecture; /* -march, which leaves the module's triple as it is */
} TargetFlags;

typedef struct {
	TargetFlags target; /* already checked: the processor and the features exist */
	bool refuse_outdated;
	bool consents; /* to the upgrades whose meaning is not certain */
} LoadOptions;

typedef struct MirFile MirFile;

/* nullptr after an error.  The source and the options must outlive the file. */
MirFile *mir_file_open(const LoadOptions *options, Diagnostics *diagnostics);
void mir_file_close(MirFile *file);

/* Whether the embedded IR names a triple or a processor. */
bool mir_file_names_target(const MirFile *file);

size_t mir_file_function_count(const MirFile *file);

/* Empty until that function has been parsed. */
Str mir_file_function_name(const MirFile *file, size_t index);

/* The document of one function, for sizing the work. */
Str mir_file_function_text(const MirFile *file, size_t index);

/*
 * nullptr after an error.  Threads may parse different functions of one file at once.  The result
 * has not been verified, and must be destroyed before the file is closed.
 */
Function *mir_file_parse_function(MirFile *file, size_t index, Diagnostics *diagnostics);

/* For a function that was refused: notes what consent would have changed in it, if anything. */
void mir_file_suggest_upgrade(const MirFile *file, size_t index, Diagnostics *diagnostics);

/* Once every function is parsed: the faults and notes that concern the file as a whole. */
bool mir_file_finish(MirFile *file, Diagnostics *diagnostics);

#endif
