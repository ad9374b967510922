/*
 * Scoring every sibling again after every move would take cubic time on one long chain.  Three
 * things avoid it.  Chains and siblings are sets of runs.  An instruction that is lost to all who
 * reach it is noted once for the whole group.  And a copy with gain to spare sleeps until the group
 * has lost enough for it to matter.
 */
#include <stdlib.h>

#include "mir/support/map.h"
#include "passes/sgpr_copies/score/scoring.h"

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

static void move(Scoring *all, Copy *mover)
{
	Group *group = mover->group;
	const Spans lost_before = group->lost;

	all->woken.count = 0;
	wake_emptied(all, mover);
	if (group->staying_count)
		lose_chain(all, mover);
	if (all->woken.count > 1)
		qsort(all->woken.items, all->woken.count, sizeof(uint32_t), compare_uint32);
	for_each (index, &all->woken) {
		Copy *copy = &all->copies[*index];

		if (copy->fate == STAYING)
			score_again(all, copy, mover, lost_before);
		if (copy->fate != STAYING)
			vector_push(all->arena, &all->line, *index);
	}
	if (spans_have(group->tallied, mover->rank))
		tally_source(all, mover, false);
	mover->fate = MOVED;
}

/* ---- Setting up ---- */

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
