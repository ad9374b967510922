/*
 * To find the value that reaches a block, take the blocks that lie between it and the assignments,
 * and hang the assigning blocks from one imaginary root.  A block whose immediate dominator is that
 * root is where different assignments meet, and needs a PHI.  Any other has its dominator's value.
 *
 * The order in which blocks are taken decides how the new registers are numbered, and is llc's.
 */
#include "passes/lane_masks/masks.h"

/* How many uses of a value to look through before assuming that a PHI is among them. */
enum { USE_SEARCH = 8 };

typedef struct Node Node;

struct Node {
	Block *block;
	Reg value;     /* at its end, if known */
	uint32_t rank; /* in postorder, from 1; 0 if no assignment reaches it */
	bool is_seen;
	Node *dominator;
	Node *source;	  /* the assignment or meeting that gives it its value */
	Instr *new_phi;	  /* still without inputs */
	const Instr *fit; /* an existing PHI that is being tried here */
};

typedef VECTOR(Node *) NodeList;

struct Variable {
	Arena *arena;
	Function *fn;
	RegClass reg_class;
	Loc loc;
	Node *nodes; /* by block number */
	BlockSet assigned, searched;
	Node root;
	NodeList pending, postorder, tried;
};

Variable *variable_create(Arena *arena, Function *fn, RegClass reg_class)
{
	Variable *variable = ARENA_NEW(arena, Variable);

	*variable = (Variable){ .arena = arena,
				.fn = fn,
				.reg_class = reg_class,
				.nodes = ARENA_ARRAY(arena, Node, fn->block_count),
				.assigned = block_set(arena, fn),
				.searched = block_set(arena, fn) };
	return variable;
}

void variable_restart(Variable *variable, Loc loc)
{
	variable->assigned.members.count = 0;
	variable->loc = loc;
}

static Node *node_of(const Variable *variable, const Block *block)
{
	return &variable->nodes[block->number];
}

void variable_assign(Variable *variable, Block *block, Reg value)
{
	block_set_add(variable->arena, &variable->assigned, block);
	node_of(variable, block)->value = value;
}

static Instr *define(const Variable *variable, Opcode opcode, Block *block, Instr *before)
{
	const Cursor cursor = { .block = block, .before = before, .loc = variable->loc };

	return BUILD(cursor, opcode, def_operand(reg_create(variable->fn, variable->reg_class)));
}

static void assign_undefined(Variable *variable, Block *block, Instr *before)
{
	variable_assign(variable, block,
			define(variable, OP_IMPLICIT_DEF, block, before)->operands[0].reg);
}

void variable_leave_undefined(Variable *variable, Block *block)
{
	assign_undefined(variable, block, block_first_terminator(block));
}

/* ---- Where PHIs belong ---- */

static Node *start_node(Variable *variable, Block *block)
{
	Node *node = node_of(variable, block);

	*node = (Node){ .block = block,
			.value = block_set_has(&variable->assigned, block) ? node->value : NO_REG };
	return node;
}

static void hang_from_root(Variable *variable, Node *node)
{
	node->is_seen = true;
	node->dominator = &variable->root;
	node->source = node;
}

/* Leaves the assigning blocks that lead to `goal` in `pending`, the first found on top. */
static void search_back(Variable *variable, Block *goal)
{
	NodeList *assignments = &variable->tried;

	assignments->count = variable->searched.members.count = 0;
	block_set_add(variable->arena, &variable->searched, goal);
	vector_push(variable->arena, &variable->pending, start_node(variable, goal));
	while (variable->pending.count) {
		const Block *block = vector_pop(&variable->pending)->block;

		for_each (predecessor, &block->predecessors) {
			if (!block_set_add(variable->arena, &variable->searched, *predecessor))
				continue;

			Node *node = start_node(variable, *predecessor);

			vector_push(variable->arena, node->value ? assignments : &variable->pending,
				    node);
		}
	}
	while (assignments->count) {
		Node *node = vector_pop(assignments);

		hang_from_root(variable, node);
		vector_push(variable->arena, &variable->pending, node);
	}
}

/* A nullptr on the stack stands over a node whose successors are all above it. */
static void rank_forward(Variable *variable)
{
	NodeList *stack = &variable->pending;

	variable->postorder.count = 0;
	variable->root.rank = 1;
	while (stack->count) {
		Node *node = vector_last(stack);

		if (!node) {
			stack->count--;
			node = vector_pop(stack);
			node->rank = variable->root.rank++;
			if (!node->value)
				vector_push(variable->arena, &variable->postorder, node);
			continue;
		}
		vector_push(variable->arena, stack, nullptr);
		for_each (edge, &node->block->successors) {
			Node *next = node_of(variable, edge->block);

			if (block_set_has(&variable->searched, edge->block) && !next->is_seen) {
				next->is_seen = true;
				vector_push(variable->arena, stack, next);
			}
		}
	}
}

static Node *common_dominator(Node *a, Node *b)
{
	while (a != b) {
		Node **lower = a->rank < b->rank ? &a : &b;

		*lower = (*lower)->dominator;
	}
	return a;
}

/* A predecessor that no assignment reaches is given an undefined value. */
static bool refine_dominator(Variable *variable, Node *node)
{
	const Node *before = node->dominator;
	Node *common = nullptr;

	for_each (block, &node->block->predecessors) {
		Node *predecessor = node_of(variable, *block);

		if (!predecessor->rank) {
			assign_undefined(variable, *block, block_first_non_phi(*block));
			hang_from_root(variable, predecessor);
			predecessor->rank = variable->root.rank++;
		}
		if (predecessor->dominator)
			common = common ? common_dominator(common, predecessor) : predecessor;
	}
	node->dominator = common;
	return common != before;
}

static void find_sources(Variable *variable)
{
	const NodeList *nodes = &variable->postorder;

	for (bool changed = true; changed;) {
		changed = false;
		for (uint32_t i = nodes->count; i--;)
			changed |= refine_dominator(variable, nodes->items[i]);
	}
	for (uint32_t i = nodes->count; i--;) {
		Node *node = nodes->items[i];

		node->source = node->dominator == &variable->root ? node : node->dominator->source;
	}
}

/* ---- Finding or making the PHIs ---- */

static Node *source_of(const Variable *variable, const Block *block)
{
	return node_of(variable, block)->source;
}

static bool may_feed_phi(const Function *fn, Reg value)
{
	unsigned uses = 0;

	for_each_real_use (use, fn, value)
		if (instr_is_phi(use->parent) || ++uses == USE_SEARCH)
			return true;
	return false;
}

/* Whether the input is its block's value, or a PHI that may turn out to be. */
static bool input_fits(Variable *variable, Reg input, const Block *predecessor)
{
	Node *source = source_of(variable, predecessor);
	const Instr *definition = reg_definition(variable->fn, input);

	if (source->value)
		return source->value == input;
	if (source->fit)
		return source->fit == definition;
	if (!definition || !instr_is_phi(definition) || definition->block != source->block)
		return false;
	source->fit = definition;
	vector_push(variable->arena, &variable->tried, source);
	return true;
}

/* Adopts `phi`, and the PHIs behind it, if they merge just the values that a new one would. */
static bool adopt_phi(Variable *variable, Node *node, const Instr *phi)
{
	NodeList *tried = &variable->tried;
	bool fits = true;

	tried->count = 0;
	node->fit = phi;
	vector_push(variable->arena, tried, node);
	for (uint32_t next = 0; fits && next < tried->count; next++) {
		const Instr *fit = tried->items[next]->fit;

		for (unsigned i = 1; fits && i + 1 < fit->operand_count; i += 2)
			fits = !fit->operands[i].subreg &&
			       input_fits(variable, fit->operands[i].reg,
					  fit->operands[i + 1].block);
	}
	for_each (member, tried) {
		if (fits && *member != node)
			variable_assign(variable, (*member)->block,
					(*member)->fit->operands[0].reg);
		if (!fits || *member != node)
			(*member)->fit = nullptr;
	}
	return fits;
}

/* The value that enters the block, if it takes no new PHI; else NO_REG. */
static Reg existing_value(Variable *variable, Node *node)
{
	const BlockList *predecessors = &node->block->predecessors;
	Reg only = source_of(variable, predecessors->items[0])->value;
	bool may_exist = true;

	for_each (predecessor, predecessors) {
		const Reg value = source_of(variable, *predecessor)->value;

		only = value == only ? only : NO_REG;
		may_exist = may_exist && (!value || may_feed_phi(variable->fn, value));
	}
	if (only || !may_exist)
		return only;
	for_each_phi (phi, node->block)
		if (adopt_phi(variable, node, phi))
			return phi->operands[0].reg;
	return NO_REG;
}

static Reg entering_value(Variable *variable, Node *node)
{
	const Reg value = existing_value(variable, node);

	node->new_phi = nullptr;
	if (value)
		return value;
	node->new_phi = define(variable, OP_PHI, node->block, node->block->first);
	variable->fn->properties &= ~(uint32_t)PROPERTY_NO_PHIS;
	return node->new_phi->operands[0].reg;
}

static void complete_phi(const Variable *variable, const Node *node)
{
	if (!node->new_phi)
		return;
	for_each (predecessor, &node->block->predecessors) {
		instr_append(node->new_phi, use_operand(source_of(variable, *predecessor)->value));
		instr_append(node->new_phi, block_operand(*predecessor));
	}
}

static Reg value_at_end(Variable *variable, Block *block)
{
	const NodeList *nodes = &variable->postorder;

	if (block_set_has(&variable->assigned, block))
		return node_of(variable, block)->value;
	search_back(variable, block);
	rank_forward(variable);
	if (!nodes->count)
		assign_undefined(variable, block, block_first_non_phi(block));
	find_sources(variable);
	for_each (node, nodes)
		if ((*node)->source == *node && !(*node)->value)
			variable_assign(variable, (*node)->block, entering_value(variable, *node));
	for (uint32_t i = nodes->count; i--;) {
		variable_assign(variable, nodes->items[i]->block, nodes->items[i]->source->value);
		complete_phi(variable, nodes->items[i]);
	}
	return node_of(variable, block)->value;
}

Reg variable_on_entry(Variable *variable, Block *block)
{
	Node *node = node_of(variable, block);

	if (!block_set_has(&variable->assigned, block))
		return value_at_end(variable, block);
	if (!block->predecessors.count)
		return define(variable, OP_IMPLICIT_DEF, block, block_first_terminator(block))
			->operands[0]
			.reg;
	for_each (predecessor, &block->predecessors)
		value_at_end(variable, *predecessor);
	for_each (predecessor, &block->predecessors)
		node_of(variable, *predecessor)->source = node_of(variable, *predecessor);
	node->block = block;

	const Reg value = entering_value(variable, node);

	complete_phi(variable, node);
	return value;
}
