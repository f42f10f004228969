#include "compile/precompiled.hpp"

#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <fstream>

#include "compile/choice.hpp"
#include "platform/message.hpp"
#include "platform/system.hpp"
#include "trace/serialize.hpp"

namespace wb::compile {
namespace {

using ByRequest = std::map<std::string, CompileResult>;

std::filesystem::path store() { return platform::data_path("precompiled.bin"); }

}  // namespace

const CompileResult* find_precompiled(const CompileRequest& request) {
    if (!request.source.folder.empty()) return nullptr;  // a user's file, which may include others
    static const ByRequest all = [] {
        ByRequest read;
        if (std::ifstream in{store(), std::ios::binary}) cereal::BinaryInputArchive{in}(read);
        return read;
    }();
    const auto found = all.find(platform::to_message(request));
    return found == all.end() || (is_clang_chosen() && !is_translated(found->second.ptx)) ? nullptr : &found->second;
}

void store_precompiled(const std::vector<std::pair<CompileRequest, CompileResult>>& all,
                       const std::filesystem::path& file) {
    ByRequest by_request;
    for (const auto& [request, result] : all) by_request[platform::to_message(request)] = result;
    platform::write_text(file.empty() ? store() : file, platform::to_message(by_request));
}

}  // namespace wb::compile
