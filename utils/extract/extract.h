// Asks LLVM for the facts of the amdgcn target and writes them as text; see utils/README.md.
// The build turns that text into tables, so nothing else needs LLVM.
#ifndef UTILS_EXTRACT_EXTRACT_H
#define UTILS_EXTRACT_EXTRACT_H

#include <format>
#include <functional>
#include <map>
#include <ostream>
#include <ranges>
#include <string>
#include <vector>

#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

class Machine
{
      public:
	Machine();

	// Registers and opcodes are the same for every processor.
	const llvm::TargetSubtargetInfo &subtarget(llvm::StringRef processor = "gfx900");

      private:
	llvm::LLVMContext context;
	llvm::Module module{ "extract", context };
	std::unique_ptr<llvm::TargetMachine> machine;
};

// Each of these has a source file named after the file of facts that it writes.
void write_processors(std::ostream &out, Machine &machine);
void write_registers(std::ostream &out, Machine &machine);
void write_classes(std::ostream &out, Machine &machine);
void write_opcodes(std::ostream &out, Machine &machine, const char *anchors_path);
void write_relations(std::ostream &out, Machine &machine);
void write_intrinsics(std::ostream &out);

// Ends the program unless `assumption` holds.
void require(bool holds, std::string_view assumption);

// ---- The notation ----

using Numbers = std::vector<unsigned>;
using Words = std::vector<std::string>;

Words words(const std::string &text);

// Rising numbers as "first", "first-last" or "first-last/step", joined by commas; "-" for none.
std::string runs(const Numbers &numbers);

// Those from `first` up to but not including `end`.
Numbers numbers_where(unsigned first, unsigned end, auto is_wanted)
{
	return std::views::iota(first, end) | std::views::filter(is_wanted) |
	       std::ranges::to<Numbers>();
}

inline bool has_bit(const uint32_t *mask, unsigned bit)
{
	return mask[bit / 32] >> bit % 32 & 1;
}

// Records that many others refer to by number.  Each is written when it is first asked for.
struct SharedRecords {
	std::ostream &out;
	std::string keyword;
	std::map<std::string, unsigned> numbers = {};

	unsigned number(const std::string &text);
};

template <> struct std::formatter<llvm::StringRef> : std::formatter<std::string_view> {
};

#endif
