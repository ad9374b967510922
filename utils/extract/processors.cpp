// Features and processors, each with the features that it names itself.
#include "utils/extract/extract.h"

using namespace llvm;

void write_processors(std::ostream &out, Machine &machine)
{
	const TargetSubtargetInfo &subtarget = machine.subtarget();
	const auto features = subtarget.getAllProcessorFeatures();
	const auto write = [&](const char *keyword, const auto &entry) {
		std::print(out, "{} {}", keyword, entry.Key);
		for (const auto &feature : features)
			if (entry.Implies.getAsBitset().test(feature.Value))
				std::print(out, " {}", feature.Key);
		std::println(out, "");
	};

	std::println(out, "# feature|processor NAME IMPLIED-FEATURE...");
	for (const auto &feature : features)
		write("feature", feature);
	for (const auto &processor : subtarget.getAllProcessorDescriptions())
		write("processor", processor);
}
