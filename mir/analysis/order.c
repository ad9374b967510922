#include "mir/analysis/order.h"

typedef struct {
	Block *block;
	uint32_t successors_seen;
} Visit;

BlockOrders block_orders(Arena *arena, const Function *fn)
{
	uint64_t *seen = bitset_new(arena, fn->block_count);
	VECTOR(Visit) path = {};
	BlockOrders orders = {};

	for (Block *block = fn->first_block; block || path.count;) {
		if (block && !bitset_has(seen, block->number)) {
			bitset_add(seen, block->number);
			vector_push(arena, &orders.preorder, block);
			vector_push(arena, &path, (Visit){ block, 0 });
		}
		if (!path.count)
			break;

		Visit *top = &vector_last(&path);

		if (top->successors_seen < top->block->successors.count) {
			block = top->block->successors.items[top->successors_seen++].block;
		} else {
			vector_push(arena, &orders.postorder, top->block);
			path.count--;
			block = nullptr;
		}
	}
	return orders;
}
