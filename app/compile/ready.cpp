#include "compile/ready.hpp"

#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <fstream>

#include "platform/message.hpp"
#include "platform/system.hpp"

namespace wb::compile {
namespace {

using ByRequest = std::map<std::string, Result>;

std::filesystem::path store() { return platform::data_path("ready.bin"); }

}  // namespace

const Result* ready_made(const Request& request) {
    if (!request.source.folder.empty()) return nullptr;  // a user's file, which may include others
    static const ByRequest all = [] {
        ByRequest read;
        if (std::ifstream in{store(), std::ios::binary}) cereal::BinaryInputArchive{in}(read);
        return read;
    }();
    const auto found = all.find(platform::to_message(request));
    return found == all.end() ? nullptr : &found->second;
}

void discard_ready_made() { std::filesystem::remove(store()); }

void store_ready_made(const std::vector<std::pair<Request, Result>>& all) {
    ByRequest by_request;
    for (const auto& [request, result] : all) by_request[platform::to_message(request)] = result;
    platform::write_text(store(), platform::to_message(by_request));
}

}  // namespace wb::compile
