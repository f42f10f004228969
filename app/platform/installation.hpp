// The desktop's files and folders, as the compilers and the linker need them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wb::platform {

std::filesystem::path cache_folder();  // the same as third_party/environment.sh has
std::filesystem::path cxx_library();   // the libstdc++ that this process has loaded

// Whether nvcc takes it as it is. It splits values at commas, and passes them to a shell between double quotes.
bool is_plain_path(std::string_view path);

// A plain path to a folder, whatever its own name. It holds for other processes too, for as long as this lives.
class PlainPath {
public:
    explicit PlainPath(std::filesystem::path folder);
    ~PlainPath();
    PlainPath(const PlainPath&) = delete;
    PlainPath& operator=(const PlainPath&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace wb::platform
