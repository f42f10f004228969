#include "workbook/examples.hpp"

#include "platform/system.hpp"
#include "platform/toml_table.hpp"
#include "trace/limits.hpp"

namespace wb::workbook {
namespace {

constexpr int kExamplesFormat = 1;

std::string read_kernel_file(const std::filesystem::path& name) {
    return platform::read_text(platform::data_path("kernels" / name), limits::kSourceBytes);
}

Slide read_example(const platform::TomlTable& table, Slide base) {
    if (table.has("kernel")) {
        const std::string name = table.text("kernel") + (table.text("kernel").ends_with(".cl") ? "" : ".cu");
        base.config.source = {name, read_kernel_file(name)};
    }
    return read_slide(table, std::move(base), {"kernel", "try"});
}

std::vector<Example> read_examples() {
    std::vector<Example> all;
    for (const auto& table :
         platform::TomlTable::read(platform::data_path("examples.toml"), kExamplesFormat).tables("example")) {
        Example& example = all.emplace_back(Example{read_example(table, {})});
        for (const auto& next : table.tables("try")) example.next.push_back(read_example(next, example.start));
        // A browser has lower limits.
        std::erase_if(example.next, [](const Slide& next) { return next.config.extent.count() > limits::kCells; });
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
    const auto uses = [&](const Slide& slide) { return slide.config.source == source; };
    return std::ranges::any_of(examples(),
                               [&](const Example& e) { return uses(e.start) || std::ranges::any_of(e.next, uses); });
}

}  // namespace wb::workbook
