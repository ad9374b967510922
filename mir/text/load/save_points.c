/* The keys savePoint and restorePoint.  llc prints their blocks and registers sorted as text. */
#include <stdlib.h>

#include "mir/text/load/steps.h"

static int compare_registers(const void *a, const void *b)
{
	return str_compare(physical_name(*(const Reg *)a), physical_name(*(const Reg *)b));
}

static int compare_points(const void *a, const void *b)
{
	return str_compare(((const SavePoint *)a)->block.text, ((const SavePoint *)b)->block.text);
}

static void sort_registers(RegList *registers)
{
	uint32_t kept = 0;

	for_each (reg, registers)
		if (*reg)
			registers->items[kept++] = *reg;
	registers->count = kept;
	if (kept)
		qsort(registers->items, kept, sizeof(Reg), compare_registers);
}

/* Of several entries for one block, only the first counts. */
void load_save_points(Parser *parser, SavePointList *points)
{
	Map seen = {};
	uint32_t kept = 0;

	for_each (point, points) {
		load_block_key(parser, &point->block);
		sort_registers(&point->registers);
		if (!(*map_slot(&parser->scratch, &seen, point->block.text))++)
			points->items[kept++] = *point;
	}
	points->count = kept;
	if (kept)
		qsort(points->items, kept, sizeof(SavePoint), compare_points);
}
