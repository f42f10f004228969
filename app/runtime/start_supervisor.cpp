#include "runtime/start_supervisor.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <fstream>

#include "journal/run_plan.hpp"
#include "platform/system.hpp"

// Each object with device code calls this when the program starts, only so that the linker needs it.
extern "C" void link_mark() asm("\"" WARPBOOK_LINK_MARK "\"");
extern "C" void link_mark() {}

namespace wb::runtime {
namespace {

std::filesystem::path library_with(void* function) {
    Dl_info found{};
    return dladdr(function, &found) != 0 ? found.dli_fname : "";
}

}  // namespace

// No language has been chosen yet, so the messages are in English.
void start_supervisor() {
    constexpr int kUnusable = 2;
    try {
        const std::filesystem::path runtime = library_with(reinterpret_cast<void*>(&library_with));
        // The runtime stands in front of the C library only if the program itself is linked to it.
        if (library_with(dlsym(RTLD_DEFAULT, "fwrite")) != runtime)
            throw std::runtime_error(
                "A library that Warpbook built runs only in a program that warpbook nvcc has linked.");
        std::vector<std::string> command = {runtime.parent_path().parent_path().parent_path() / "bin/warpbook",
                                            journal::kSuperviseCommand,
                                            std::filesystem::read_symlink("/proc/self/exe")};
        std::ifstream words("/proc/self/cmdline");
        for (std::string word; std::getline(words, word, '\0');) command.push_back(word);
        platform::replace_process(command);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "warpbook: %s\n", error.what());
        std::_Exit(kUnusable);
    }
}

}  // namespace wb::runtime
