#include "src/mircheck/check_file.h"

#include <errno.h>

#include "mir/support/near_miss.h"

static void read_number_definition(Parser *parser, Str text)
{
	const NumericBlock block = numeric_block_parse(parser, text, '=');

	if (!block.defined || !block.expression.count)
		fail_at(parser, text.data, "expected NAME=EXPRESSION");

	const char *fault =
		expression_evaluate(parser->arena, &block.expression, &block.defined->number);

	if (fault)
		fail_at(parser, text.data, "%s", fault);
	block.defined->has_number = true;
}

static void read_definition(Parser *parser, Str text)
{
	if (!memchr(text.data, '=', text.size))
		fail_at(parser, text.data, "expected NAME=VALUE");
	if (str_consume(&text, STR("#"))) {
		read_number_definition(parser, text);
		return;
	}

	Variable *variable = define_text_variable(parser, str_split(&text, '='));

	/* Of two definitions, FileCheck keeps the first. */
	if (!variable->has_text)
		variable->text = text;
	variable->has_text = true;
}

/* Lays the arguments out as a file, a line each, so that messages can point into them. */
static void read_command_line(CheckFile *file, Pattern *scratch)
{
	Parser *parser = &file->parser;
	const Options *options = parser->options;
	const Str define = STR("-D"), forbid = STR("--implicit-check-not=");
	Buffer lines = {};

	for_each (text, &options->definitions)
		put_format(&lines, "%.*s%.*s\n", STR_ARG(define), STR_ARG(*text));
	for_each (text, &options->implicit_nots)
		put_format(&lines, "%.*s%.*s\n", STR_ARG(forbid), STR_ARG(*text));
	source_from_text(&file->command_line, "<command line>", buffer_text(&lines));
	buffer_release(&lines);
	parser->diagnostics = &file->about_command_line;

	for (Str rest = file->command_line.text; rest.size;) {
		Str line = str_split(&rest, '\n');

		if (str_consume(&line, define)) {
			read_definition(parser, line);
		} else if (str_consume(&line, forbid)) {
			const Directive directive = { .kind = DIRECTIVE_NOT,
						      .count = 1,
						      .name = STR("--implicit-check-not"),
						      .rest = line };

			vector_push(parser->arena, &file->implicit_nots, (Check){});
			check_parse(parser, &directive, scratch,
				    &vector_last(&file->implicit_nots));
		} else {
			fail_at(parser, line.data, "an option's value cannot hold a line break");
		}
	}
}

/* Labels are found before anything else is matched, when no variable has its value yet. */
static void refuse_variables(Parser *parser, const Check *label)
{
	for_each (piece, &label->pattern)
		if (piece->kind == PIECE_REGEX ? piece->variable && piece->variable->is_text
					       : piece->kind != PIECE_TEXT)
			fail_at(parser, label->written.data, "%.*s cannot define or use a variable",
				STR_ARG(label->name));
}

static void refuse_misplaced(Parser *parser, const Directive *directive, bool after_match)
{
	const DirectiveKind kind = directive->kind;
	const Str name = directive->name;

	if (kind == DIRECTIVE_BAD_COUNT)
		fail_at(parser, name.data, "expected a count from 1 up, then a colon, in '%.*s'",
			STR_ARG(name));
	if (kind == DIRECTIVE_BAD_NOT)
		fail_at(parser, name.data, "-NOT cannot be joined to another suffix");
	if (!after_match &&
	    (kind == DIRECTIVE_NEXT || kind == DIRECTIVE_SAME || kind == DIRECTIVE_EMPTY))
		fail_at(parser, name.data, "%.*s needs an earlier plain, COUNT or LABEL directive",
			STR_ARG(name));
}

static void require_prefixes(const CheckFile *file, const bool *used)
{
	const Options *options = file->parser.options;

	if ((options->allow_unused_prefixes && file->checks.count) ||
	    (file->implicit_nots.count && !options->prefixes_given))
		return;
	for (uint32_t i = 0; i < options->prefixes.count; i++)
		if (!used[i])
			give_up("%s has no directive with the prefix '%.*s'", file->file.name,
				STR_ARG(options->prefixes.items[i]));
}

/* A buffer grows in place, where a vector would leave each old copy behind in its arena. */
static Check *add_check(CheckFile *file)
{
	buffer_reserve(&file->check_storage, sizeof(Check));
	file->check_storage.size += sizeof(Check);
	file->checks.items = (Check *)file->check_storage.data;
	return &file->checks.items[file->checks.count++];
}

static void read_directives(CheckFile *file, Pattern *scratch)
{
	Parser *parser = &file->parser;
	const Options *options = parser->options;
	NearMisses misses = { .arena = parser->arena,
			      .diagnostics = &file->about_file,
			      .severity = SEVERITY_WARNING };
	bool *used = ARENA_ARRAY(parser->arena, bool, options->prefixes.count);
	bool after_match = false;
	DirectiveScanner scanner;

	parser->diagnostics = &file->about_file;
	directive_scanner_start(&scanner, file->file.text, options->prefixes,
				options->comment_prefixes);
	for (Directive directive; directive_next(&scanner, &directive);) {
		if (directive.kind == DIRECTIVE_MENTION) {
			if (options->warn_near_misses)
				near_miss_report(&misses, &directive,
						 options->prefixes.items[directive.prefix]);
			continue;
		}
		refuse_misplaced(parser, &directive, after_match);
		parser->line = directive.line;
		check_parse(parser, &directive, scratch, add_check(file));
		if (directive.kind == DIRECTIVE_LABEL)
			refuse_variables(parser, &vector_last(&file->checks));
		used[directive.prefix] = true;
		after_match |= directive.kind != DIRECTIVE_NOT && directive.kind != DIRECTIVE_DAG;
	}
	diagnostics_flush(&file->about_file);
	require_prefixes(file, used);
}

/* FileCheck also ends a directive's line at a lone CR. */
static void end_lines_at_returns(Source *source)
{
	const char *name = source->name;
	Buffer lines = {};

	if (!memchr(source->text.data, '\r', source->text.size))
		return;
	for (Str rest = source->text; rest.size; put_char(&lines, '\n'))
		put_str(&lines, str_split(&rest, '\r'));
	source_release(source);
	source_adopt(source, name, lines);
}

void check_file_read(CheckFile *file, Arena *arena, const Options *options)
{
	Pattern scratch = {};

	if (!options->check_path)
		give_up("no check file was named; see -help");
	if (!source_read(&file->file, options->check_path))
		give_up("cannot read %s: %s", options->check_path, strerror(errno));
	end_lines_at_returns(&file->file);
	file->about_file = (Diagnostics){ .source = &file->file, .colour = options->colour };
	file->about_command_line =
		(Diagnostics){ .source = &file->command_line, .colour = options->colour };
	file->parser = (Parser){ .arena = arena,
				 .options = options,
				 .regexes = regex_set_new(arena, options->ignore_case) };
	read_command_line(file, &scratch);
	read_directives(file, &scratch);
}

void check_file_release(CheckFile *file)
{
	regex_set_release(file->parser.regexes);
	buffer_release(&file->check_storage);
	source_release(&file->file);
	source_release(&file->command_line);
}
