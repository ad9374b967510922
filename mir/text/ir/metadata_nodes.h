/*
 * The key machineMetadataNodes.  It lists the nodes that a function's memory operands reach and
 * that nothing in the IR does, since LLVM would drop those from the module.
 */
#ifndef MIR_TEXT_IR_METADATA_NODES_H
#define MIR_TEXT_IR_METADATA_NODES_H

#include "mir/function.h"
#include "mir/text/ir/module.h"

typedef struct {
	const IrModule *module;
	IrDefinitions own; /* those that the key defined */
} MetadataNodes;

/* `name` is "!N".  As in llc, the module's definition hides the function's. */
const IrDefinition *metadata_find(const MetadataNodes *nodes, Str name);

/* Each is "!N = ...". */
ScalarList metadata_to_list(Arena *arena, const MetadataNodes *nodes, const Function *fn);

#endif
