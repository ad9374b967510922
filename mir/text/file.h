/* The inside of a MirFile. */
#ifndef MIR_TEXT_FILE_H
#define MIR_TEXT_FILE_H

#include "mir/text/ir_module.h"
#include "mir/text/load.h"

typedef enum {
	DOCUMENT_YAML,
	DOCUMENT_IMPLIED, /* by an IR function that has none; the text is that function's header */
} DocumentKind;

/* The text of one function.  Only the thread that parses it writes here. */
typedef struct {
	DocumentKind kind;
	Str text;
	Arena arena;
	Scalar name;
	ScalarList stub_references; /* to other functions, when there is no IR module to ask */
} Document;

typedef VECTOR(Document) DocumentList;

struct MirFile {
	Arena arena;
	const LoadOptions *options;
	const Source *source;
	bool has_module;
	Str module_text; /* the lines of the first document's literal block */
	IrModule module;
	DocumentList documents;
};

/* Fills `documents` and `module_text`. */
void split_documents(MirFile *file);

/* A function's document, with the lines of its body set apart: libyaml never sees those. */
typedef struct {
	Str before, body, after;
} DocumentParts;

DocumentParts split_off_body(Str document);

/* The line that has the key `name`; empty if there is none. */
Str find_name_line(Str document);

/* Reads that line alone, and reports nothing.  The result is in the file's arena. */
Str read_function_name(MirFile *file, Document *document);

#endif
