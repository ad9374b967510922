/* Outdated keys. */
#include "mir/text/upgrade/upgrade.h"

void upgrade_save_point(Parser *parser, Scalar value, Revision span, SavePointList *points)
{
	span.reason = "savePoint and restorePoint are now lists";
	span.replacement = STR("[]");
	if (value.text.size) {
		span.replacement = arena_format(&parser->scratch, "[ { point: '%.*s' } ]",
						STR_ARG(value.text));
		vector_push(&parser->fn->arena, points,
			    (SavePoint){ .loc = value.loc, .block = value });
	}
	revise(parser, span);
	/* Every release before the lists printed these two keys, and few people write them. */
	parser->has_consent = true;
}

static bool has_call_frame(const Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			if (instr->opcode == OP_ADJCALLSTACKUP ||
			    instr->opcode == OP_ADJCALLSTACKDOWN)
				return true;
	return false;
}

/* Where frameInfo has the key `adjustsStack`, on a line of its own or in braces; else nullptr. */
static const char *find_adjustment_key(Str document, const char *brace)
{
	const Str key = STR("adjustsStack:");

	if (!brace)
		return str_find(find_key_line(document, key, ANY_DEPTH), key);
	return str_find((Str){ brace, strcspn(brace, "}") }, key);
}

/* Sets the key, adds it to frameInfo, or adds both after the function's name. */
static Revision stack_adjustment_revision(Parser *parser)
{
	const Source *source = parser->file->source;
	const Str document = parser->document->text;
	const Str frame = find_key_line(document, STR("frameInfo:"), TOP_LEVEL);
	const Str name = find_key_line(document, STR("name:"), TOP_LEVEL);
	const int margin = (int)strspn(document.data, " \t");
	const char *brace = memchr(frame.data, '{', frame.size);
	const char *key = find_adjustment_key(document, brace);

	if (key) {
		const char *value = strchr(key, ':') + 1;

		value += strspn(value, " \t");
		return (Revision){ .loc = source_loc(source, value),
				   .size = (uint32_t)strcspn(value, " \t\n,}"),
				   .replacement = STR("true") };
	}
	if (brace)
		return (Revision){ .loc = source_loc(source, brace + 1),
				   .replacement = STR(" adjustsStack: true,") };
	if (frame.size) {
		const char *next = str_end(frame) + 1;

		return (Revision){ .loc = source_loc(source, str_end(frame)),
				   .replacement = arena_format(
					   &parser->scratch, "\n%*sadjustsStack: true",
					   MAX((int)strspn(next, " \t"), margin + 1), "") };
	}
	return (Revision){ .loc = source_loc(source, str_end(name)),
			   .replacement = arena_format(&parser->scratch,
						       "\n%*sframeInfo:\n%*s  adjustsStack: true",
						       margin, "", margin, "") };
}

void upgrade_stack_adjustment(Parser *parser)
{
	Function *fn = parser->fn;

	if (fn->frame.adjusts_stack || fn->properties & PROPERTY_SSA || !has_call_frame(fn))
		return;
	fn->frame.adjusts_stack = true;
	if (parser->document->kind != DOCUMENT_YAML)
		return;

	Revision revision = stack_adjustment_revision(parser);

	revision.reason = "a function with call frames must now say 'adjustsStack: true'";
	revise(parser, revision);
}
