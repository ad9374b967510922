/* The inside of a MirFile. */
#ifndef MIR_TEXT_FILE_H
#define MIR_TEXT_FILE_H

#include "mir/text/ir/module.h"
#include "mir/text/load.h"
#include "mir/text/upgrade/revision.h"

typedef enum {
	DOCUMENT_YAML,
	DOCUMENT_BODY,	  /* with no keys around it */
	DOCUMENT_LISTING, /* from llc's -print-before */
	DOCUMENT_IMPLIED, /* by an IR function that has none; the text is that function's header */
} DocumentKind;

/* The text of one function.  Only the thread that parses it writes here. */
typedef struct {
	DocumentKind kind;
	Str text;
	Arena arena;
	Scalar name;
	const IrGlobal *function;   /* nullptr if the file has no IR module, or that lacks it */
	ScalarList stub_references; /* to other functions, when there is no IR module to ask */
	RevisionList revisions;
	bool drops_references;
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
	RevisionList revisions; /* the module's, and at the finish everyone's */
	StrList externals;	/* the globals that pasted functions mention and none defines */
};

/* Fills `documents` and `module_text`. */
void split_documents(MirFile *file);

/* A function's document, with the lines of its body set apart: libyaml never sees those. */
typedef struct {
	Str before, body, after;
} DocumentParts;

DocumentParts split_off_body(Str document);

typedef enum { TOP_LEVEL, ANY_DEPTH } KeyDepth;

/* The first line that starts with `key`, colon and all; empty if there is none. */
Str find_key_line(Str document, Str key, KeyDepth depth);

/* For a key of the top level: that line, and those over which its value runs on. */
Str find_key_and_value(Str document, Str key);

/* Reports nothing; `data` is nullptr after an error.  The result is in the file's arena. */
Str read_function_name(MirFile *file, const Document *document);

/* For a file with an IR module: finds each document's function, and adds those that have none. */
void follow_module(MirFile *file);

#endif
