// usage: extract OPERAND_ANCHORS OUTPUT_FOLDER
#include <filesystem>
#include <fstream>
#include <print>
#include <sstream>

#include "utils/extract/extract.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

// The target's own headers are not installed, but its static libraries export these.
extern "C" {
void LLVMInitializeAMDGPUTargetInfo();
void LLVMInitializeAMDGPUTarget();
void LLVMInitializeAMDGPUTargetMC();
}

Machine::Machine()
{
	const Triple triple("amdgcn");
	std::string error;

	LLVMInitializeAMDGPUTargetInfo();
	LLVMInitializeAMDGPUTarget();
	LLVMInitializeAMDGPUTargetMC();
	machine.reset(TargetRegistry::lookupTarget(triple, error)
			      ->createTargetMachine(triple, "", "", {}, std::nullopt));
}

// LLVM gives out a subtarget only for a function that names it.
const TargetSubtargetInfo &Machine::subtarget(StringRef processor)
{
	Function *function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
					      Function::ExternalLinkage, "", module);

	function->addFnAttr("target-cpu", processor);
	return *machine->getSubtargetImpl(*function);
}

void require(bool holds, std::string_view assumption)
{
	if (holds)
		return;
	std::println(stderr, "extract: this LLVM breaks an assumption: {}", assumption);
	std::exit(1);
}

static bool save(const std::filesystem::path &path, std::string_view text)
{
	std::ofstream out(path);

	std::println(out, "# Facts from LLVM {}, written by utils/extract.  Do not edit.",
		     LLVM_VERSION_STRING);
	out << text << std::flush;
	if (!out)
		std::println(stderr, "extract: cannot write {}", path.string());
	return out.good();
}

int main(int count, char **arguments)
{
	if (count != 3) {
		std::println(stderr, "usage: extract OPERAND_ANCHORS OUTPUT_FOLDER");
		return 1;
	}

	Machine machine;
	// All are made before any is saved, so a broken assumption leaves the old facts whole.
	std::map<std::string, std::ostringstream> files;

	write_processors(files["processors.txt"], machine);
	write_registers(files["registers.txt"], machine);
	write_classes(files["classes.txt"], machine);
	write_opcodes(files["opcodes.txt"], machine, arguments[1]);
	write_relations(files["relations.txt"], machine);
	write_intrinsics(files["intrinsics.txt"]);
	for (const auto &[name, text] : files)
		if (!save(std::filesystem::path(arguments[2]) / name, text.view()))
			return 1;
}
