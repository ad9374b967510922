#include "mir/support/nearest.h"

#include <ctype.h>

/* Only this much of a name is compared, which bounds the cost on hostile input. */
enum { COMPARED_SIZE = 96 };

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static unsigned edit_distance(Str a, Str b)
{
	const size_t height = MIN(a.size, COMPARED_SIZE), width = MIN(b.size, COMPARED_SIZE);
	unsigned rows[3][COMPARED_SIZE + 1] = { {} };

	for (size_t j = 0; j <= width; j++)
		rows[0][j] = (unsigned)j;
	for (size_t i = 1; i <= height; i++) {
		unsigned *row = rows[i % 3];
		const unsigned *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];

		row[0] = (unsigned)i;
		for (size_t j = 1; j <= width; j++) {
			row[j] = MIN(MIN(above[j], row[j - 1]) + 1,
				     above[j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]));
			if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
			    same_letter(a.data[i - 2], b.data[j - 1]))
				row[j] = MIN(row[j], two_above[j - 2] + 1);
		}
	}
	return rows[height % 3][width];
}

void nearest_offer(Nearest *nearest, Str candidate)
{
	const size_t size = MIN(nearest->wanted.size, COMPARED_SIZE);
	const size_t least = MAX(size, candidate.size) - MIN(size, candidate.size);

	if (nearest->best.data && least >= nearest->distance)
		return;

	const unsigned distance = edit_distance(nearest->wanted, candidate);

	if (!nearest->best.data || distance < nearest->distance) {
		nearest->best = candidate;
		nearest->distance = distance;
	}
}
