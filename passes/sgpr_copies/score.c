/*
 * Scoring every sibling again after every move would take cubic time on one long chain.  Three
 * things avoid it.  Chains and siblings are sets of runs.  An instruction that is lost to all who
 * reach it is noted once for the whole group.  And a copy with gain to spare sleeps until the group
 * has lost enough for it to matter.
 */
#include "passes/sgpr_copies/score.h"

#include <stdlib.h>

#include "mir/support/map.h"

typedef enum {
	STAYING,
	EMPTIED, /* its chain is gone; each move of a sibling puts it first in line again */
	LEAVING,
	MOVED,
} Fate;

/* Copies that no path connects cannot affect each other. */
typedef struct {
	Spans lost;
	uint32_t lost_count, scalar_count, source_count, staying_count;
	Numbers *sleepers; /* by the lost_count at which they wake */
	Numbers emptied;
	/* The copies that `tallies` counts, and how many sources the unmoved among them have. */
	Spans tallied;
	uint32_t tallied_sources;
} Group;

typedef struct {
	Entry *entry;
	Group *group;
	Spans chain; /* as of its last scoring */
	Spans siblings;
	uint32_t rank, source, wakes_at;
	Fate fate;
} Copy;

/* A scalar instruction, by rank. */
typedef struct {
	Spans feeders; /* the ranks of the copies that reach it */
	uint32_t feeder_count;
	uint32_t next_rival; /* the next that has more feeders, or as many but other ones */
} Link;

typedef struct {
	Arena *arena;
	const FlowGraph *graph;
	Reach chains;
	Link *links;
	Copy *copies;
	uint32_t *copy_at; /* by rank: an index of `copies` */
	uint32_t *tallies; /* by source */
	uint32_t *visited_in, search_count;
	Numbers line, woken, pending;
} Scoring;

/* ---- The busiest instruction of a chain ---- */

static bool outranks_or_repeats(const Link *link, const Link *other)
{
	return other->feeder_count < link->feeder_count ||
	       (other->feeder_count == link->feeder_count &&
		spans_include(link->feeders, other->feeders));
}

/* Among equals llc takes the first that it lists: all readers of a value, then the last one's. */
static const Link *first_listed(Scoring *all, const Copy *copy, uint32_t feeder_count)
{
	const uint32_t search = ++all->search_count;

	all->pending.count = 0;
	vector_push(all->arena, &all->pending, copy->entry->vertex);
	for (;;) {
		const uint32_t at = vector_pop(&all->pending);

		if (all->visited_in[at] == search)
			continue;
		all->visited_in[at] = search;
		for_each (reader, &all->graph->items[at].neighbours[DOWNSTREAM]) {
			const uint32_t rank = all->chains.ranks[*reader];

			if (all->graph->items[*reader].role == ROLE_SCALAR &&
			    all->links[rank].feeder_count == feeder_count &&
			    spans_have(copy->chain, rank))
				return &all->links[rank];
			vector_push(all->arena, &all->pending, *reader);
		}
	}
}

static Spans find_siblings(Scoring *all, const Copy *copy)
{
	const Link *busiest = &all->links[copy->chain.items[0].first];
	bool is_tied = false;

	for_each (span, &copy->chain)
		for (uint32_t at = span->first; at < span->end; at = all->links[at].next_rival)
			if (!outranks_or_repeats(busiest, &all->links[at])) {
				is_tied = all->links[at].feeder_count == busiest->feeder_count;
				busiest = &all->links[at];
			}
	return (is_tied ? first_listed(all, copy, busiest->feeder_count) : busiest)->feeders;
}

/* ---- The distinct sources of a set of copies, from those of the set before ---- */

static void tally(Scoring *all, const Copy *copy, bool joins)
{
	uint32_t *count = &all->tallies[copy->source];

	if (copy->fate == MOVED)
		return;
	if (joins)
		copy->group->tallied_sources += !(*count)++;
	else
		copy->group->tallied_sources -= !--*count;
}

static uint32_t count_other_sources(Scoring *all, const Copy *copy)
{
	Group *group = copy->group;
	const Spans leaving = spans_without(all->arena, group->tallied, copy->siblings);
	const Spans joining = spans_without(all->arena, copy->siblings, group->tallied);

	for_each_member (rank, &leaving)
		tally(all, &all->copies[all->copy_at[rank]], false);
	for_each_member (rank, &joining)
		tally(all, &all->copies[all->copy_at[rank]], true);
	group->tallied = copy->siblings;
	return group->tallied_sources - (all->tallies[copy->source] == 1);
}

/* ---- Scores ---- */

static void update_figures(Scoring *all, Copy *copy)
{
	copy->siblings = find_siblings(all, copy);
	copy->entry->gain = spans_size(copy->chain);
	copy->entry->other_sources = count_other_sources(all, copy);
}

/* A shorter chain may have other siblings, but never more of them. */
static void put_to_sleep(Scoring *all, Copy *copy)
{
	Group *group = copy->group;
	const uint32_t most_sources = MIN(spans_size(copy->siblings) - 1, group->source_count);
	const uint32_t most_needed = entry_gain_needed(copy->entry, most_sources);
	const uint32_t spare = copy->entry->gain - MIN(most_needed, copy->entry->gain);

	copy->wakes_at = group->lost_count + spare + 1;
	vector_push(all->arena, &group->sleepers[copy->wakes_at], (uint32_t)(copy - all->copies));
}

static void give_up(Copy *copy, Fate fate)
{
	copy->fate = fate;
	copy->entry->moves = true;
	copy->group->staying_count--;
}

static void score(Scoring *all, Copy *copy)
{
	if (copy->chain.count)
		update_figures(all, copy);
	if (copy->entry->gain < entry_gain_needed(copy->entry, copy->entry->other_sources))
		give_up(copy, LEAVING);
	else
		put_to_sleep(all, copy);
}

/* ---- What one move does to the others ---- */

static void wake(Scoring *all, uint32_t index)
{
	Copy *copy = &all->copies[index];

	if (copy->fate == STAYING && copy->wakes_at)
		vector_push(all->arena, &all->woken, index);
	copy->wakes_at = 0;
}

/* Only siblings lose an instruction, so it is lost to the group only if all its feeders are. */
static void lose_chain(Scoring *all, const Copy *mover)
{
	Group *group = mover->group;
	const Spans fresh = spans_without(all->arena, mover->chain, group->lost);
	Spans heap = {};
	bool is_partial = false;

	for_each_member (rank, &fresh) {
		if (!spans_include(mover->siblings, all->links[rank].feeders)) {
			is_partial = true;
			continue;
		}
		vector_push(all->arena, &heap, (Span){ rank, rank + 1 });
		group->lost_count++;
		for_each (index, &group->sleepers[group->lost_count])
			if (all->copies[*index].wakes_at == group->lost_count)
				wake(all, *index);
	}
	if (heap.count) {
		spans_heap_up(all->arena, &heap, group->lost);
		group->lost = spans_gather(all->arena, &heap);
	}
	if (is_partial)
		for_each_member (rank, &mover->siblings)
			wake(all, all->copy_at[rank]);
}

static void wake_emptied(Scoring *all, const Copy *mover)
{
	Numbers *emptied = &mover->group->emptied;
	uint32_t kept = 0;

	for_each (index, emptied) {
		const Copy *copy = &all->copies[*index];

		if (copy == mover)
			continue;
		emptied->items[kept++] = *index;
		if (spans_have(mover->siblings, copy->rank))
			vector_push(all->arena, &all->woken, *index);
	}
	emptied->count = kept;
}

static void score_again(Scoring *all, Copy *copy, const Copy *mover, Spans lost_before)
{
	copy->chain = spans_without(all->arena, copy->chain, lost_before);

	const Spans rest = spans_have(mover->siblings, copy->rank)
				   ? spans_without(all->arena, copy->chain, mover->chain)
				   : copy->chain;

	if (rest.count) {
		copy->chain = rest;
		score(all, copy);
		return;
	}
	copy->siblings = find_siblings(all, copy);
	copy->chain = rest;
	copy->entry->gain = 0;
	give_up(copy, EMPTIED);
	vector_push(all->arena, &copy->group->emptied, (uint32_t)(copy - all->copies));
}

static int compare_numbers(const void *a, const void *b)
{
	const uint32_t *left = a, *right = b;

	return (*left > *right) - (*left < *right);
}

static void move(Scoring *all, Copy *mover)
{
	Group *group = mover->group;
	const Spans lost_before = group->lost;

	all->woken.count = 0;
	wake_emptied(all, mover);
	if (group->staying_count)
		lose_chain(all, mover);
	if (all->woken.count > 1)
		qsort(all->woken.items, all->woken.count, sizeof(uint32_t), compare_numbers);
	for_each (index, &all->woken) {
		Copy *copy = &all->copies[*index];

		if (copy->fate == STAYING)
			score_again(all, copy, mover, lost_before);
		if (copy->fate != STAYING)
			vector_push(all->arena, &all->line, *index);
	}
	if (spans_have(group->tallied, mover->rank))
		tally(all, mover, false);
	mover->fate = MOVED;
}

/* ---- Setting up ---- */

static void list_links(Scoring *all, const Reach *feeders)
{
	const uint32_t count = all->chains.members.count;

	all->links = ARENA_ARRAY(all->arena, Link, count);
	for (uint32_t rank = count; rank--;) {
		Link *link = &all->links[rank];

		link->feeders = feeders->sets[all->chains.members.items[rank]];
		link->feeder_count = spans_size(link->feeders);
		link->next_rival = rank + 1;
		while (link->next_rival < count &&
		       outranks_or_repeats(link, &all->links[link->next_rival]))
			link->next_rival = all->links[link->next_rival].next_rival;
	}
}

/* Each group numbers its own sources, since it keeps its own tallies. */
static void number_source(Arena *arena, Map *numbers, Copy *copy, uint32_t component)
{
	uint64_t *key = ARENA_ARRAY(arena, uint64_t, 2);

	key[0] = component;
	key[1] = copy->entry->source;

	uint32_t *number = map_slot(arena, numbers, (Str){ (const char *)key, 2 * sizeof *key });

	if (!*number) {
		*number = numbers->count;
		copy->group->source_count++;
	}
	copy->source = *number - 1;
}

static void list_copies(Scoring *all, Entries *entries, const Reach *feeders)
{
	Arena *arena = all->arena;
	const Reach exits = flow_reach(arena, all->graph, DOWNSTREAM, ROLE_EXIT);
	const uint32_t *components = flow_components(arena, all->graph);
	Group *groups = ARENA_ARRAY(arena, Group, all->graph->count);
	Map sources = {};

	for_each (vertex, &all->chains.members)
		groups[components[*vertex]].scalar_count++;
	for (uint32_t i = 0; i < entries->count; i++) {
		Entry *entry = &entries->items[i];
		Group *group = &groups[components[entry->vertex]];

		all->copies[i] = (Copy){ .entry = entry,
					 .group = group,
					 .chain = all->chains.sets[entry->vertex],
					 .rank = feeders->ranks[entry->vertex] };
		all->copy_at[all->copies[i].rank] = i;
		entry->exits = spans_size(exits.sets[entry->vertex]);
		number_source(arena, &sources, &all->copies[i], components[entry->vertex]);
		if (!group->staying_count++)
			group->sleepers = ARENA_ARRAY(arena, Numbers, group->scalar_count + 1);
	}
}

Numbers score_entries(Arena *arena, const FlowGraph *graph, Entries *entries)
{
	const Reach feeders = flow_reach(arena, graph, UPSTREAM, ROLE_ENTRY);
	Scoring all = { .arena = arena,
			.graph = graph,
			.chains = flow_reach(arena, graph, DOWNSTREAM, ROLE_SCALAR),
			.copies = ARENA_ARRAY(arena, Copy, entries->count),
			.copy_at = ARENA_ARRAY(arena, uint32_t, entries->count),
			.tallies = ARENA_ARRAY(arena, uint32_t, entries->count),
			.visited_in = ARENA_ARRAY(arena, uint32_t, graph->count) };
	Numbers order = {};

	list_links(&all, &feeders);
	list_copies(&all, entries, &feeders);
	for (uint32_t rank = 0; rank < entries->count; rank++)
		score(&all, &all.copies[all.copy_at[rank]]);
	for (uint32_t i = 0; i < entries->count; i++)
		if (all.copies[i].fate == LEAVING)
			vector_push(arena, &all.line, i);
	while (all.line.count) {
		const uint32_t index = vector_pop(&all.line);

		if (all.copies[index].fate != MOVED) {
			move(&all, &all.copies[index]);
			vector_push(arena, &order, index);
		}
	}
	for (uint32_t rank = 0; rank < entries->count; rank++) {
		Copy *copy = &all.copies[all.copy_at[rank]];

		if (copy->fate == STAYING) {
			copy->chain = spans_without(arena, copy->chain, copy->group->lost);
			update_figures(&all, copy);
		}
	}
	return order;
}
