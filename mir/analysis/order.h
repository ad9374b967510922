/* Depth-first orders of the blocks that the entry reaches. */
#ifndef MIR_ANALYSIS_ORDER_H
#define MIR_ANALYSIS_ORDER_H

#include "mir/function.h"

typedef struct {
	BlockList preorder, postorder;
} BlockOrders;

/* Successors are taken in the order in which they are listed. */
BlockOrders block_orders(Arena *arena, const Function *fn);

#endif
