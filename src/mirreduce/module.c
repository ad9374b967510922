/*
 * Stages that remove functions and embedded IR.  Our loader never checks the IR, so they must keep
 * it valid themselves: nothing goes while something that stays mentions it.
 */
#include "mir/support/map.h"
#include "mir/text/ir/token.h"
#include "mir/text/syntax/names.h"
#include "src/mirreduce/stages.h"

/* A function, global, type, attribute group or metadata node, or a line such as the triple. */
typedef struct {
	Str name; /* with its sigil; empty if nothing can mention it */
	Str text;
	Str braces; /* a definition's body, or a group's attributes */
	bool is_kept;
} Entity;

typedef struct {
	Arena *arena;
	VECTOR(Entity) entities;
	Map numbers;
} Module;

/* ---- Reading and writing ---- */

static bool begins_entity(Str rest)
{
	static const char keywords[][12] = { "define", "declare", "attributes", "target",
					     "module" };
	const Str first = ir_next_token(&rest);

	for (size_t i = 0; i < COUNT_OF(keywords); i++)
		if (str_equal(first, str_of(keywords[i])))
			return true;
	return ir_accept(&rest, STR("="));
}

static bool is_at_line_end(Str rest)
{
	return memchr(rest.data, '\n', (size_t)(ir_peek_token(rest).data - rest.data));
}

static Entity read_entity(Str *rest)
{
	const Str first = ir_next_group(rest);
	const bool is_function =
		str_equal(first, STR("define")) || str_equal(first, STR("declare"));
	Entity entity = {};
	Str group = first;

	if (str_equal(first, STR("attributes")))
		entity.name = ir_peek_token(*rest);
	else if (!is_letter(first.data[0]))
		entity.name = first;
	while (ir_peek_token(*rest).size && !(is_at_line_end(*rest) && begins_entity(*rest))) {
		group = ir_next_group(rest);
		if (is_function && !entity.name.size && ir_starts_with(group, '@'))
			entity.name = group;
	}
	if (is_letter(first.data[0]) && ir_starts_with(group, '{'))
		entity.braces = group;
	entity.text = str_between(first.data, rest->data);
	return entity;
}

static Module read_module(Arena *arena, Str rest)
{
	Module module = { .arena = arena };

	while (ir_peek_token(rest).size) {
		const Entity entity = read_entity(&rest);

		if (entity.name.size)
			*map_slot(arena, &module.numbers, entity.name) = module.entities.count;
		vector_push(arena, &module.entities, entity);
	}
	return module;
}

/* A block of YAML takes its margin from its first line, so that line gets the least of all. */
static Str write_module(const Module *module, Str original)
{
	const int margin = (int)strspn(original.data, " ");
	Buffer text = {};

	for_each (entity, &module->entities)
		if (entity->is_kept)
			put_format(&text, "%*s%.*s\n", margin, "", STR_ARG(entity->text));
	return arena_adopt(module->arena, &text);
}

/* ---- What must stay ---- */

static Entity *find_entity(const Module *module, Str name)
{
	const uint32_t *number = map_find(&module->numbers, name);

	return number ? &module->entities.items[*number] : nullptr;
}

static Entity *find_function(const Module *module, Str name)
{
	return find_entity(module, arena_format(module->arena, "@%.*s",
						STR_ARG(name_quoted(module->arena, name))));
}

static void keep_one(const Module *module, Entity *entity, StrList *unread)
{
	if (!entity || entity->is_kept)
		return;
	entity->is_kept = true;
	vector_push(module->arena, unread, entity->text);
}

static void keep_mentioned(const Module *module, StrList unread)
{
	while (unread.count) {
		Str rest = vector_pop(&unread), global = STR("@");

		for (Str token; (token = ir_next_token(&rest)).size;) {
			keep_one(module, find_entity(module, token), &unread);
			if (ir_starts_with(token, '@'))
				global = token;
			/* A bare `comdat` means the one that is named like its global. */
			if (str_equal(token, STR("comdat")))
				keep_one(module,
					 find_entity(module,
						     arena_format(module->arena, "$%.*s",
								  STR_ARG(str_drop(global, 1)))),
					 &unread);
		}
	}
}

static void keep(const Module *module, Entity *entity)
{
	StrList unread = {};

	keep_one(module, entity, &unread);
	keep_mentioned(module, unread);
}

static Module read_needed(Arena *arena, const Draft *draft)
{
	const Module module = read_module(arena, draft->module);
	StrList unread = {};

	for_each (function, &draft->functions) {
		vector_push(arena, &unread, function->text);
		keep_one(&module, find_function(&module, function->name), &unread);
	}
	keep_mentioned(&module, unread);
	return module;
}

/* ---- The stages ---- */

/* A function's IR goes with it, and so does all other IR that only it needed. */
void drop_functions(Arena *arena, Draft *draft, Choice *choice)
{
	const uint32_t count = draft->functions.count;
	uint32_t kept = 0;

	if (count < 2)
		return;

	const Module before = read_needed(arena, draft);

	for_each (function, &draft->functions)
		if (!is_chosen(choice))
			draft->functions.items[kept++] = *function;
	draft->functions.count = kept;

	const Module after = read_needed(arena, draft);

	for (uint32_t i = 0; i < before.entities.count; i++)
		if (!before.entities.items[i].is_kept)
			keep(&after, &after.entities.items[i]);
	draft->module = write_module(&after, draft->module);
}

void drop_module(Arena *, Draft *draft, Choice *choice)
{
	if (draft->module.size && is_chosen(choice))
		draft->module = STR("");
}

void drop_ir_entities(Arena *arena, Draft *draft, Choice *choice)
{
	const Module module = read_needed(arena, draft);
	StrList unread = {};

	for_each (entity, &module.entities)
		if (!entity->is_kept && !is_chosen(choice))
			keep_one(&module, entity, &unread);
	keep_mentioned(&module, unread);
	draft->module = write_module(&module, draft->module);
}

static void replace_braces(Arena *arena, Entity *entity, Str contents)
{
	entity->text = arena_format(arena, "%.*s{%.*s }",
				    STR_ARG(str_between(entity->text.data, entity->braces.data)),
				    STR_ARG(contents));
}

void drop_ir_bodies(Arena *arena, Draft *draft, Choice *choice)
{
	const Module module = read_module(arena, draft->module);

	for_each (entity, &module.entities) {
		const bool is_stub =
			str_equal(str_trim(ir_group_contents(entity->braces)), STR("unreachable"));

		entity->is_kept = true;
		if (entity->braces.size && ir_starts_with(entity->name, '@') && !is_stub &&
		    is_chosen(choice))
			replace_braces(arena, entity, STR(" unreachable"));
	}
	draft->module = write_module(&module, draft->module);
}

/* A word or a string, with the "=VALUE" or the parentheses that follow it. */
static Str take_attribute(Str *rest)
{
	const Str first = ir_next_group(rest);

	if (ir_accept(rest, STR("=")) || ir_starts_with(ir_peek_token(*rest), '('))
		ir_next_group(rest);
	return str_between(first.data, rest->data);
}

/* A group may not be empty, so the last attribute gives way to a harmless one. */
static void drop_from_group(Arena *arena, Entity *group, Choice *choice)
{
	Str rest = ir_group_contents(group->braces);
	Buffer kept = {};

	if (str_equal(str_trim(rest), STR("nounwind")))
		return;
	for (Str attribute; (attribute = take_attribute(&rest)).size;)
		if (!is_chosen(choice))
			put_format(&kept, " %.*s", STR_ARG(attribute));
	replace_braces(arena, group, kept.size ? buffer_text(&kept) : STR(" nounwind"));
	buffer_release(&kept);
}

void drop_ir_attributes(Arena *arena, Draft *draft, Choice *choice)
{
	const Module module = read_module(arena, draft->module);

	for_each (entity, &module.entities) {
		entity->is_kept = true;
		if (entity->braces.size && ir_starts_with(entity->name, '#'))
			drop_from_group(arena, entity, choice);
	}
	draft->module = write_module(&module, draft->module);
}
