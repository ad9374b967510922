/* -dot-cfg: control-flow graphs in Graphviz's language. */
#ifndef SRC_MIRRUN_GRAPH_H
#define SRC_MIRRUN_GRAPH_H

#include "mir/support/buffer.h"
#include "src/mirrun/snapshot.h"

/* A file is one graph, with a cluster for each function between these two. */
#define GRAPH_OPENING "digraph mir {\n\tnode [shape=box, fontname=monospace];\n"
#define GRAPH_CLOSING "}\n"

/* `index` is the function's place in the file, and `body` its present state. */
void graph_put_function(Buffer *out, const Function *fn, size_t index, const Snapshot *body);

#endif
