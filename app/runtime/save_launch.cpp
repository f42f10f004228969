// Which launches can be looked at afterwards. Half the room goes to whichever come first, and the other half to each
// kernel's first two and to its first with a fault, so that a long loop cannot crowd out what follows it.
#include <fstream>

#include "platform/message.hpp"
#include "platform/system.hpp"
#include "runtime/launch.hpp"

namespace wb::runtime {

bool save_launch(Device& gpu, Kernel& kernel, const Launch& launch, const journal::LaunchRecord& launched) {
    constexpr uint64_t kMinBytes = 64 << 10;  // so that the number of files is bounded too
    if (plan().save_bytes == 0 || launched.too_large_to_check) return false;
    uint64_t bytes = kMinBytes;
    for (const BufferSpec& spec : launch.buffers()) bytes += spec.contents ? spec.bytes() * (spec.defined ? 2 : 1) : 0;
    for (const auto& [name, contents] : launch.symbols) bytes += contents.size();
    const bool favoured = kernel.saved < 2 || (!launched.faults.empty() && !std::exchange(kernel.had_faults, true));
    if (launched.number != plan().save_launch && gpu.saved_bytes + bytes > plan().save_bytes / (favoured ? 1 : 2))
        return false;

    const std::filesystem::path folder = plan().folder;
    const TranslationUnit& unit = kernel.unit;
    journal::SavedLaunch saved{unit.number, kernel.symbol, launch, {}, unit.module->pointed_to};
    for (const auto& [name, home] : unit.variables) saved.addresses[name] = home->address;
    try {
        // Once, since the window may be reading it for another kernel's launch.
        if (const auto ptx = folder / (journal::unit_stem(unit.number) + ".ptx"); !std::filesystem::exists(ptx))
            platform::write_text(ptx, unit.module->text);
        std::ofstream file(folder / journal::saved_launch_file(launched.number), std::ios::binary);
        cereal::BinaryOutputArchive{file}(saved);
        if (!file.flush()) return false;
    } catch (const std::runtime_error&) {
        return false;  // the disk is full, which is no reason to stop the program
    }
    gpu.saved_bytes += bytes;
    ++kernel.saved;
    return true;
}

}  // namespace wb::runtime
