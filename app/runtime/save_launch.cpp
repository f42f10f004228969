// Which launches can be looked at afterwards. Half the room goes to whichever come first, and the other half to each
// kernel's first two and to its first with a fault, so that a long loop cannot crowd out what follows it.
#include <fstream>

#include "platform/message.hpp"
#include "platform/system.hpp"
#include "runtime/launch.hpp"

namespace wb::runtime {
namespace {

void add_contents(const Device& gpu, const TranslationUnit& unit, ReachableMemory& memory, Launch& launch) {
    auto argument = launch.arguments.end() - std::ssize(memory.buffers());
    memory.for_each([&](const Allocation& allocation, const cpu::LentMemory& lent) {
        BufferSpec* spec = argument != launch.arguments.end() ? &std::get<BufferSpec>(*argument++) : nullptr;
        if (spec != nullptr ? lent.defined != nullptr && lent.defined->empty() : !allocation.changed) return;
        Bytes before(lent.bytes.size());
        gpu.engine.copy_as_before(lent.address, {0, before.size()}, before.data());
        if (spec == nullptr) {
            for (const auto& [name, home] : unit.variables)
                if (home == &allocation) launch.symbols[name] = before;
            return;
        }
        spec->fill = Fill::Given;
        spec->contents = std::make_shared<Bytes>(std::move(before));
        if (lent.defined == nullptr) return;
        const auto marks = std::make_shared<Bytes>(lent.bytes.size());
        for (const ByteRange& range : lent.defined->ranges()) std::memset(&(*marks)[range.begin], 1, range.size());
        spec->defined = marks;
    });
}

}  // namespace

bool save_launch(Device& gpu, Kernel& kernel, const Launch& launch, ReachableMemory& memory,
                 const journal::LaunchRecord& launched) {
    constexpr uint64_t kMinBytes = 64 << 10;  // so that the number of files is bounded too
    if (plan().save_bytes == 0 || launched.too_large_to_open) return false;
    uint64_t bytes = kMinBytes;
    for (const cpu::LentMemory& lent : memory.in_place.memory)
        bytes += lent.bytes.size() * (lent.defined == nullptr ? 1 : lent.defined->empty() ? 0 : 2);
    for (const auto& [name, contents] : launch.symbols) bytes += contents.size();
    const bool favoured = kernel.saved < 2 || (!launched.faults.empty() && !std::exchange(kernel.had_faults, true));
    if (launched.number != plan().save_launch && gpu.saved_bytes + bytes > plan().save_bytes / (favoured ? 1 : 2))
        return false;

    const std::filesystem::path folder = plan().folder;
    const TranslationUnit& unit = kernel.unit;
    journal::SavedLaunch saved{unit.number, kernel.symbol, launch, {}, unit.module->pointed_to};
    add_contents(gpu, unit, memory, saved.launch);
    for (const auto& [name, home] : unit.variables) saved.addresses[name] = home->address;
    try {
        // Once, since the window may be reading it for another kernel's launch.
        if (const auto ptx = folder / journal::ptx_file(unit.number); !std::filesystem::exists(ptx))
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
