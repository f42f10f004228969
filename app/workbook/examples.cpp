#include "workbook/examples.hpp"

#include "compile/ready.hpp"
#include "platform/data_file.hpp"
#include "platform/system.hpp"
#include "trace/limits.hpp"

namespace wb::workbook {
namespace {

constexpr int kFormat = 1;

std::string read_kernel_file(const std::filesystem::path& name) {
    return platform::read_text(platform::data_path("kernels" / name), limits::kSourceBytes);
}

Slide read_example(const platform::DataTable& table, Slide base) {
    if (table.has("kernel")) {
        const std::string name = table.text("kernel") + (table.text("kernel").ends_with(".cl") ? "" : ".cu");
        base.setup.source = {name, read_kernel_file(name)};
    }
    return read_slide(table, std::move(base), {"kernel", "try"});
}

std::vector<Example> read_examples() {
    std::vector<Example> all;
    for (const auto& table :
         platform::DataTable::read(platform::data_path("examples.toml"), kFormat).tables("example")) {
        Example& example = all.emplace_back(Example{read_example(table, {})});
        for (const auto& next : table.tables("try")) example.next.push_back(read_example(next, example.start));
    }
    return all;
}

}  // namespace

const std::vector<Example>& examples() {
    static const std::vector<Example> all = read_examples();
    return all;
}

compile::Source starter() { return {"my_kernel.cu", read_kernel_file("my_kernel.cu")}; }

bool is_built_in(const compile::Source& source) {
    const auto uses = [&](const Slide& slide) { return slide.setup.source == source; };
    return std::ranges::any_of(examples(),
                               [&](const Example& e) { return uses(e.start) || std::ranges::any_of(e.next, uses); });
}

BuildPointer prebuilt(const compile::Source& source) {
    const compile::Result* made = compile::ready_made({source});
    return made != nullptr ? build_from({source}, *made) : nullptr;
}

}  // namespace wb::workbook
