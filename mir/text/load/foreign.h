/* Files that are not MIR for amdgcn, told by their look so that the message can name the cause. */
#ifndef MIR_TEXT_LOAD_FOREIGN_H
#define MIR_TEXT_LOAD_FOREIGN_H

#include "mir/text/file.h"

/* Each reports an error and returns true if the file is of no use. */
bool refuse_foreign_bytes(Diagnostics *diagnostics);
bool refuse_foreign_contents(const MirFile *file, Diagnostics *diagnostics);

#endif
