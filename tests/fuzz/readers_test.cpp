// What tests/fuzz.sh has found, and proof that it reaches past each reader's first refusal.
#include "fuzz/readers.hpp"

#include "platform/system.hpp"
#include "program/object_record.hpp"
#include "support/kernels.hpp"

namespace wb::test {
namespace {

std::string text_of(const std::filesystem::path& file) { return platform::read_text(file, limits::kSourceBytes); }

TEST_CASE("each reader accepts good input") {
    const std::string pack = "format = 1\nname = 'p'\ntitle = 'P'\n[[chapter]]\ntitle = 'C'\nlessons = ['lesson']\n",
                      lesson = "data/formats/pack-1/double/lesson";
    const std::map<std::string, std::string> good = {
        {"ptx", compiled("__global__ void k(int* d) { d[threadIdx.x] = 1; }")->module->text},
        {"log", "a.cu(3): error: identifier \"threadIDx\" is undefined\n"},
        {"arguments", "int[8x8]=iota"},
        {"object", program::to_bytes({.files = {{"a.cu"}}, .capability = kDefaultCapability})},
        {"units", ".entry a() { ret; }\f.entry b() { ret; }"},
        {"nvcc", "-gencode arch=compute_35,code=sm_35 -O2 a.cu"},
        {"csv", "a;b\n1;2\n"},
        {"workbook", text_of("data/formats/workbook-1.warpbook")},
        {"submissions", "Ana_1_assignsubmission_file_/\nbo_2_3_kernel.cu\n"},
        {"lesson", pack + '\f' + text_of(lesson + ".toml") + '\f' + text_of(lesson + ".md")}};
    for (const auto& [name, read] : readers()) {
        CAPTURE(name);
        CHECK(read(good.at(name)));
        CHECK_FALSE(read(name == "submissions" ? "../?" : "?"));
    }
}

// Files are named READER-accepts-WHAT or READER-refuses-WHAT.
TEST_CASE("input that once broke a reader is accepted or refused") {
    for (const auto& entry : std::filesystem::directory_iterator("data/fuzz")) {
        const std::string name = entry.path().filename();
        CAPTURE(name);
        CHECK(readers().at(name.substr(0, name.find('-')))(text_of(entry.path())) ==
              (name.find("-accepts-") != std::string::npos));
    }
}

}  // namespace
}  // namespace wb::test
