#include "mir/text/upgrade/upgrade.h"

void revise(Parser *parser, Revision revision)
{
	Document *document = parser->document;

	if (parser->file->options->refuse_outdated)
		fail_at(&parser->scanner, revision.loc, "this MIR is outdated: %s",
			revision.reason);
	revision.replacement = arena_copy(&document->arena, revision.replacement);
	vector_push(&document->arena, &document->revisions, revision);
}

void revise_text(Parser *parser, Str text, Str replacement, const char *reason)
{
	revise(parser, (Revision){ loc_of(&parser->scanner, text.data), (uint32_t)text.size,
				   replacement, reason });
}

Str upgrade_name(Parser *parser, const Rename *table, Str name, Loc loc)
{
	const Rename *row = find_rename(table, name);

	if (!row)
		return name;

	const Str current = renamed(&parser->scratch, row, name);

	revise(parser, (Revision){ loc, (uint32_t)name.size, current, row->reason });
	return current;
}
