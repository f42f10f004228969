// Which launches can be looked at afterwards. Half the room goes to whichever come first, and the other half to each
// kernel's first two and to its first with a fault, so that a long loop cannot crowd out what follows it.
#include <fstream>

#include "platform/message.hpp"
#include "platform/system.hpp"
#include "runtime/launch.hpp"

namespace wb::runtime {

bool keep(Device& gpu, Kernel& kernel, const Launch& launch, const program::Launched& launched) {
    constexpr uint64_t kLeastBytes = 64 << 10;  // so that the number of files is bounded too
    if (plan().keep_bytes == 0 || launched.too_large_to_check) return false;
    uint64_t bytes = kLeastBytes;
    for (const BufferSpec& spec : launch.buffers()) bytes += spec.contents ? spec.bytes() * (spec.defined ? 2 : 1) : 0;
    for (const auto& [name, contents] : launch.symbols) bytes += contents.size();
    const bool favoured = kernel.kept < 2 || (!launched.faults.empty() && !std::exchange(kernel.had_faults, true));
    if (launched.number != plan().keep_launch && gpu.kept_bytes + bytes > plan().keep_bytes / (favoured ? 1 : 2))
        return false;

    const std::filesystem::path folder = plan().folder;
    const Unit& unit = kernel.unit;
    program::KeptLaunch kept{unit.number, kernel.symbol, launch, {}, unit.module->pointed_to};
    for (const auto& [name, home] : unit.variables) kept.addresses[name] = home->address;
    try {
        // Once, since the window may be reading it for another kernel's launch.
        if (const auto ptx = folder / (program::unit_stem(unit.number) + ".ptx"); !std::filesystem::exists(ptx))
            platform::write_text(ptx, unit.module->text);
        std::ofstream file(folder / program::kept_launch_file(launched.number), std::ios::binary);
        cereal::BinaryOutputArchive{file}(kept);
        if (!file.flush()) return false;
    } catch (const std::runtime_error&) {
        return false;  // the disk is full, which is no reason to stop the program
    }
    gpu.kept_bytes += bytes;
    ++kernel.kept;
    return true;
}

}  // namespace wb::runtime
