/* Functions made from the text of their bodies, for unit tests. */
#ifndef TEST_UNIT_FUNCTIONS_H
#define TEST_UNIT_FUNCTIONS_H

#include "mir/text/load.h"
#include "mir/verify/verify.h"
#include "test/unit/unit.h"

typedef struct {
	Source source;
	LoadOptions options;
	Diagnostics diagnostics;
	MirFile *file;
	Function *fn;
} Loaded;

/* `keys` are whole lines of YAML.  `lines` are the first block's, and need no indentation. */
static inline void load_body(Loaded *loaded, const char *processor, const char *keys, Str lines)
{
	Buffer text = {};

	put_format(&text, "---\nname: f\n%sbody: |\n  bb.0:\n", keys);
	while (lines.size) {
		const Str line = str_split(&lines, '\n');

		put_format(&text, "    %.*s\n", STR_ARG(line));
	}
	*loaded = (Loaded){ .options.target.processor = str_of(processor),
			    .diagnostics.source = &loaded->source };
	source_from_text(&loaded->source, "body", buffer_text(&text));
	loaded->file = mir_file_open(&loaded->options, &loaded->diagnostics);
	loaded->fn = mir_file_parse_function(loaded->file, 0, &loaded->diagnostics);

	const bool valid =
		loaded->fn && verify_function(loaded->fn, (VerifyOptions){}, &loaded->diagnostics);

	ck_assert_msg(valid, "%.*s", STR_ARG(buffer_text(&loaded->diagnostics.text)));
	buffer_release(&text);
}

static inline void unload(Loaded *loaded)
{
	function_destroy(loaded->fn);
	mir_file_close(loaded->file);
	buffer_release(&loaded->diagnostics.text);
	source_release(&loaded->source);
}

#endif
