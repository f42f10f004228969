// libFuzzer's way in. WARPBOOK_READER names the reader; tests/fuzz.sh runs it.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <string_view>
#include <vector>

#include "fuzz/readers.hpp"

namespace {

// The pieces of `text` between any of `separators`.
std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> all;
    for (size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;
         at += all.back().size())
        all.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    return all;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t most);

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const wb::test::Reader reader = wb::test::readers().at(std::getenv("WARPBOOK_READER"));
    reader({data, size});
    return 0;
}

// Changed bytes seldom get past a parser, so most changes put one word or line in the place of another.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most, unsigned seed) {
    static const std::vector<std::string_view> edges = pieces(
        "0 1 -1 3 31 32 33 64 255 1024 65536 2147483647 2147483648 4294967295 4294967296 1099511627775 "
        "9223372036854775807 -9223372036854775808 18446744073709551615 1e999 nan pred b8 s16 b64 f16 f64 v2 v4",
        " ");
    std::minstd_rand random(seed);
    std::string text(data, size);
    const std::vector<std::string_view> parts =
        pieces(text, std::array{"\n", " \t\n,;[]=(){}", " \t\n,;[]=(){}<>.+:\"'"}[random() % 3]);
    if (parts.empty() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
    const auto any = [&](const std::vector<std::string_view>& all) { return all[random() % all.size()]; };
    const std::string_view old = any(parts);
    text.replace(static_cast<size_t>(old.data() - text.data()), old.size(),
                 std::string(random() % 16 == 0 ? "" : any(random() % 3 == 0 ? edges : parts)));
    return text.copy(data, most);
}
// NOLINTEND(readability-identifier-naming)
