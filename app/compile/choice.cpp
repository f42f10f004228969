#include "compile/choice.hpp"

#include <atomic>
#include <cstdlib>

namespace wb::compile {
namespace {

std::atomic<bool>& clang_chosen() {
    static std::atomic<bool> chosen = [] {
        const char* name = std::getenv(kCompilerVariable);
        return name != nullptr && name == std::string_view("clang");
    }();
    return chosen;
}

}  // namespace

void choose_clang(bool chosen) { clang_chosen() = chosen; }
bool is_clang_chosen() { return clang_chosen(); }

}  // namespace wb::compile
