#include "mir/text/load/foreign.h"

#include "mir/text/ir/token.h"
#include "mir/text/syntax/spelling.h"

static const char selection_hint[] =
	"mirrun selects no instructions, so make MIR of it with 'llc -stop-before=PASS'";

static bool refuse(Diagnostics *diagnostics, const char *at, const char *what, const char *advice)
{
	diagnose(diagnostics, SEVERITY_ERROR, source_loc(diagnostics->source, at), "%s; %s", what,
		 advice);
	return true;
}

bool refuse_foreign_bytes(Diagnostics *diagnostics)
{
	const Str text = diagnostics->source->text;
	Str rest = text;
	const Str first_line = str_split(&rest, '\n');

	if (str_starts_with(text, STR("BC\xc0\xde")) ||
	    str_starts_with(text, STR("\xde\xc0\x17\x0b")))
		return refuse(diagnostics, text.data, "this is LLVM bitcode", selection_hint);
	if (str_starts_with(text, STR("\xff\xfe")) || str_starts_with(text, STR("\xfe\xff")))
		return refuse(diagnostics, text.data, "this file is in UTF-16", "save it as UTF-8");
	if (!rest.size && memchr(first_line.data, '\r', first_line.size))
		return refuse(diagnostics, text.data, "the lines of this file end in a lone CR",
			      "save it with LF or CRLF");

	const char *zero = memchr(text.data, '\0', text.size);

	return zero && refuse(diagnostics, zero, "here is a zero byte", "MIR is text");
}

static bool starts_as_ir(Str text)
{
	static const Spelling openings[] = {
		SPELL("define", 0),	SPELL("declare", 0),	     SPELL("target", 0),
		SPELL("attributes", 0), SPELL("source_filename", 0), SPELL("module", 0),
		SPELLINGS_END,
	};
	const Str first = ir_next_token(&text);

	if (ir_starts_with(first, '@') || spelling_exists(openings, first))
		return true;
	return ir_accept(&text, STR("=")) &&
	       (ir_accept(&text, STR("type")) || ir_accept(&text, STR("comdat")));
}

bool refuse_foreign_contents(const MirFile *file, Diagnostics *diagnostics)
{
	const TargetFlags *flags = &file->options->target;
	const Str triple = file->module.triple;

	if (triple.size && !triple_is_amdgcn(triple) && !flags->triple.size &&
	    !flags->architecture.size)
		return refuse(diagnostics, triple.data, "this is MIR for another target",
			      "mirrun reads MIR for amdgcn only");
	for_each (document, &file->documents) {
		const Str text = str_trim(document->text);

		if (str_starts_with(text, STR("---")))
			return refuse(diagnostics, text.data, "this '---' is indented",
				      "it must start its line");
		if (document->kind == DOCUMENT_BODY && starts_as_ir(text))
			return refuse(
				diagnostics, text.data, "this is LLVM IR",
				document == &vector_last(&file->documents)
					? selection_hint
					: "in a MIR file it is indented under a line of '--- |'");
	}
	return false;
}
