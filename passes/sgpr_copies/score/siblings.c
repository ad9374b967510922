/* Who the siblings of a copy are, and how many different values they bring. */
#include "passes/sgpr_copies/score/scoring.h"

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

/* Two leaps of equal length make one, as with the shortcuts of a dominator tree. */
static void leap_from(const Link *links, Link *link)
{
	const Link *next = &links[link->next_rival];
	const Link *middle = &links[next->far_rival], *far = &links[middle->far_rival];

	link->rival_count = next->rival_count + 1;
	link->far_rival =
		next->rival_count - middle->rival_count == middle->rival_count - far->rival_count
			? middle->far_rival
			: link->next_rival;
}

void list_links(Scoring *all, const Reach *feeders)
{
	const uint32_t count = all->chains.members.count;

	all->links = ARENA_ARRAY(all->arena, Link, count + 1);
	all->links[count] = (Link){ .next_rival = count, .far_rival = count };
	for (uint32_t rank = count; rank--;) {
		Link *link = &all->links[rank];

		link->feeders = feeders->sets[all->chains.members.items[rank]];
		link->feeder_count = spans_size(link->feeders);
		link->next_rival = rank + 1;
		while (link->next_rival < count &&
		       outranks_or_repeats(link, &all->links[link->next_rival]))
			link->next_rival = all->links[link->next_rival].next_rival;
		leap_from(all->links, link);
	}
}

/* Rivals never get less busy, so a run's last two show its busiest, and whether that is tied. */
static uint32_t last_rival_but_one(const Link *links, Span run)
{
	uint32_t at = run.first;

	while (links[links[at].next_rival].next_rival < run.end)
		at = links[links[at].far_rival].next_rival < run.end ? links[at].far_rival
								     : links[at].next_rival;
	return at;
}

Spans find_siblings(Scoring *all, const Copy *copy)
{
	const Link *busiest = &all->links[copy->chain.items[0].first];
	bool is_tied = false;

	for_each (span, &copy->chain)
		for (uint32_t at = last_rival_but_one(all->links, *span); at < span->end;
		     at = all->links[at].next_rival)
			if (!outranks_or_repeats(busiest, &all->links[at])) {
				is_tied = all->links[at].feeder_count == busiest->feeder_count;
				busiest = &all->links[at];
			}
	return (is_tied ? first_listed(all, copy, busiest->feeder_count) : busiest)->feeders;
}

/* ---- The distinct sources of a set of copies, from those of the set before ---- */

void tally_source(Scoring *all, const Copy *copy, bool joins)
{
	uint32_t *count = &all->tallies[copy->source];

	if (copy->fate == MOVED)
		return;
	if (joins)
		copy->group->tallied_sources += !(*count)++;
	else
		copy->group->tallied_sources -= !--*count;
}

uint32_t count_other_sources(Scoring *all, const Copy *copy)
{
	Group *group = copy->group;
	const Spans leaving = spans_without(all->arena, group->tallied, copy->siblings);
	const Spans joining = spans_without(all->arena, copy->siblings, group->tallied);

	for_each_member (rank, &leaving)
		tally_source(all, &all->copies[all->copy_at[rank]], false);
	for_each_member (rank, &joining)
		tally_source(all, &all->copies[all->copy_at[rank]], true);
	group->tallied = copy->siblings;
	return group->tallied_sources - (all->tallies[copy->source] == 1);
}
