/* The inside of a MirFile. */
#ifndef MIR_TEXT_FILE_H
#define MIR_TEXT_FILE_H

#include "mir/text/ir_module.h"
#include "mir/text/load.h"

/* One function's YAML document.  Only the thread that parses it writes here. */
typedef struct {
	Str text;
	Arena arena;
	Scalar name;
	ScalarList stub_references; /* to other functions, when there is no IR module to ask */
} Document;

struct MirFile {
	Arena arena;
	const LoadOptions *options;
	const Source *source;
	bool has_module;
	Str module_text; /* the lines of the first document's literal block */
	IrModule module;
	VECTOR(Document) documents;
};

/* Fills `documents` and `module_text`. */
void split_documents(MirFile *file);

/* A function's document, with the lines of its body set apart: libyaml never sees those. */
typedef struct {
	Str before, body, after;
} DocumentParts;

DocumentParts split_off_body(Str document);

#endif
