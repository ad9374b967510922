// The intrinsics that amdgcn code can name.
#include "llvm/IR/Intrinsics.h"
#include "utils/extract/extract.h"

using namespace llvm;

void write_intrinsics(std::ostream &out)
{
	LLVMContext context;

	std::println(
		out,
		"# intrinsic NAME [overloaded] [memory] [convergent]; other targets' are left out");
	for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; id++) {
		const StringRef name = Intrinsic::getBaseName(id);
		const AttributeSet attributes = Intrinsic::getFnAttributes(context, id);

		if (Intrinsic::isTargetIntrinsic(id) && !name.starts_with("llvm.amdgcn.") &&
		    !name.starts_with("llvm.r600."))
			continue;
		std::println(out, "intrinsic {}{}{}{}", name,
			     Intrinsic::isOverloaded(id) ? " overloaded" : "",
			     attributes.getMemoryEffects().doesNotAccessMemory() ? "" : " memory",
			     attributes.hasAttribute(Attribute::Convergent) ? " convergent" : "");
	}
}
