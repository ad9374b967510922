/* Dominator and post-dominator trees.  They do not follow later edits of the graph. */
#ifndef MIR_ANALYSIS_DOMINATORS_H
#define MIR_ANALYSIS_DOMINATORS_H

#include "mir/function.h"

typedef struct {
	Block *parent;	    /* nullptr for a root, and for a block outside the tree */
	BlockList children; /* in the order in which a depth-first search of the graph met them */
	Block *shortcut;    /* an ancestor, placed so that any other is O(log depth) steps away */
	uint32_t depth;
	/* The subtree is [position, position + size) of `preorder`; empty outside the tree. */
	uint32_t position, size;
} DominatorNode;

typedef struct {
	DominatorNode *nodes; /* by block number */
	BlockList preorder;   /* of the tree */
} DominatorTree;

/* Blocks that the entry does not reach are outside the tree. */
DominatorTree dominator_tree(Arena *arena, const Function *fn);

/* Holds every block.  Each exit is a root, and so is one block of each endless loop. */
DominatorTree post_dominator_tree(Arena *arena, const Function *fn);

static inline const DominatorNode *dominator_node(const DominatorTree *tree, const Block *block)
{
	return &tree->nodes[block->number];
}

static inline bool block_is_reachable(const DominatorTree *tree, const Block *block)
{
	return dominator_node(tree, block)->size;
}

/* A block dominates itself, and every block dominates an unreachable one. */
static inline bool block_dominates(const DominatorTree *tree, const Block *above,
				   const Block *below)
{
	const DominatorNode *outer = dominator_node(tree, above);
	const DominatorNode *inner = dominator_node(tree, below);

	return !inner->size || inner->position - outer->position < outer->size;
}

/* nullptr if the two have different roots, or one is unreachable. */
Block *nearest_common_dominator(const DominatorTree *tree, Block *a, Block *b);

#endif
