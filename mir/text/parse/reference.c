/* References to blocks, to frame objects, and to what the IR module defines. */
#include "mir/text/ir/token.h"
#include "mir/text/listing/listing.h"

/* Takes the ".name" that may follow a number.  llc prints it unquoted, whatever it holds. */
static void take_name_suffix(Parser *parser, Str name, const char *what)
{
	Scanner *scanner = &parser->scanner;

	if (accept_prefix(scanner, STR("."))) {
		const Loc loc = here(scanner);

		if (is_pasted(parser))
			drop_reference(parser);
		else if (!accept_prefix(scanner, name) || is_word_character(peek(scanner)))
			fail_at(scanner, loc, "the %s of this number has %s%.*s%s", what,
				name.size ? "the name '" : "no name", STR_ARG(name),
				name.size ? "'" : "");
	}
	advance_to(scanner, scanner->at);
}

Block *parse_block_reference(Parser *parser)
{
	const uint32_t index = take_defined_number(parser, &parser->block_numbers, "%bb.");
	Block *block = parser->blocks.items[index];

	take_name_suffix(parser, block->ir_name, "block");
	return block;
}

bool at_frame_reference(const Parser *parser)
{
	return looking_at(&parser->scanner, STR("%stack.")) ||
	       looking_at(&parser->scanner, STR("%fixed-stack."));
}

int32_t parse_frame_reference(Parser *parser)
{
	const int32_t index =
		looking_at(&parser->scanner, STR("%fixed-stack."))
			? -1 - (int32_t)take_defined_number(parser, &parser->fixed_object_numbers,
							    "%fixed-stack.")
			: (int32_t)take_defined_number(parser, &parser->object_numbers, "%stack.");

	take_name_suffix(parser, frame_object(&parser->fn->frame, index)->name.text,
			 "stack object");
	return index;
}

/* Most names are written as llc prints them, and need no copy. */
static Str with_sigil(Parser *parser, const char *start, Str written, Str canonical)
{
	if (canonical.data == written.data)
		return str_between(start, str_end(written));
	return arena_format(&parser->fn->arena, "%.*s%.*s", (int)(written.data - start), start,
			    STR_ARG(canonical));
}

Str parse_global(Parser *parser, const IrGlobal **global)
{
	Scanner *scanner = &parser->scanner;
	const char *start = scanner->at;

	if (!accept_prefix(scanner, STR("@")))
		fail_expected(scanner, "a global such as @name");

	const Str written = take_name(scanner, "a global's name");
	const Str name = name_canonical(&parser->scratch, written);
	Document *document = parser->document;

	*global = ir_find_global(&parser->file->module, name);
	if (!parser->file->has_module)
		vector_push(&document->arena, &document->stub_references,
			    (Scalar){ arena_copy(&document->arena, name), loc_of(scanner, start) });
	else if (!*global)
		fail_at(scanner, loc_of(scanner, start), "the IR module does not define @%.*s",
			STR_ARG(name));
	return with_sigil(parser, start, written, name);
}

void check_ir_constant(Parser *parser, Str constant)
{
	const Scanner before = parser->scanner;
	const IrGlobal *global;

	for (Str token; (token = ir_next_token(&constant)).size;) {
		if (!ir_starts_with(token, '@'))
			continue;
		parser->scanner.at = token.data;
		parse_global(parser, &global);
	}
	parser->scanner = before;
}

Str parse_ir_local(Parser *parser, IrLocals *locals, Loc loc, IrLocal *local)
{
	Scanner *scanner = &parser->scanner;
	const Str written = take_name(scanner, "a name or a number");
	const Str name = name_canonical(&parser->fn->arena, written);

	*local = ir_find_local(locals, name);
	if (!local->kind && !parser->file->has_module)
		fail_at(scanner, loc, "this refers to the IR, but the file has no IR module");
	if (!local->kind)
		fail_at(scanner, loc, "the IR function has nothing called %%%.*s", STR_ARG(name));
	return name;
}

Str parse_external_symbol(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const char *start = scanner->at;

	if (!accept_prefix(scanner, STR("&")))
		fail_expected(scanner, "an external symbol such as &name");

	const Str written = take_name(scanner, "a symbol's name");
	Arena *scratch = &parser->scratch;

	return with_sigil(parser, start, written,
			  name_quoted(scratch, name_unquoted(scratch, written)));
}

Str parse_mc_symbol(Parser *parser)
{
	Scanner *scanner = &parser->scanner;

	if (!accept_prefix(scanner, STR("<mcsymbol ")))
		fail_expected(scanner, "'<mcsymbol NAME>'");

	const Str written = peek_name(scanner);
	const Str name = arena_copy(&parser->scratch, name_unquoted(&parser->scratch, written));
	const bool is_word = !*skip_characters(name.data, CHARACTER_IN_WORD);

	advance_to(scanner, str_end(written));
	expect(scanner, '>');
	return arena_format(&parser->fn->arena, "<mcsymbol %.*s>",
			    STR_ARG(is_word ? name : written));
}

/* After the keyword: (@FUNCTION, %ir-block.NAME) */
Str parse_block_address(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	IrLocals locals = { .arena = &parser->scratch, .module = &parser->file->module };
	IrLocal block;

	expect(scanner, '(');

	const Loc loc = here(scanner);
	const Str function = parse_global(parser, &locals.function);

	if (!locals.function || !locals.function->is_function)
		fail_at(scanner, loc, "%.*s is not a function of the IR module", STR_ARG(function));
	expect(scanner, ',');
	if (!accept_prefix(scanner, STR("%ir-block.")))
		fail_expected(scanner, "'%ir-block.NAME'");

	const Str name = parse_ir_local(
		parser, locals.function == parser->locals.function ? &parser->locals : &locals,
		here(scanner), &block);

	expect(scanner, ')');
	return arena_format(&parser->fn->arena, "blockaddress(%.*s, %%ir-block.%.*s)",
			    STR_ARG(function), STR_ARG(name));
}
