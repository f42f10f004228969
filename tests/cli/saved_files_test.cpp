// The command line, with files, sizes and folders as users really give them.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/cli.hpp"
#include "text/encoding.hpp"
#include "trace/limits.hpp"

namespace wb::test {
namespace {

struct UsersFolder {
    platform::TemporaryFolder folder;

    std::string write(const std::string& name, const std::string& bytes) const {
        platform::write_text(folder.path() / name, bytes);
        return folder.path() / name;
    }

    static nlohmann::json values(const std::string& file, const std::vector<std::string>& more) {
        std::vector<std::string> command = {"trace", file, "--grid", "1", "--block", "3", "--json"};
        command.insert(command.end(), more.begin(), more.end());
        return nlohmann::json::parse(warpbook(command).output)["buffers"][0]["values"];
    }
};

TEST_CASE_FIXTURE(UsersFolder, "a code page's bytes reach the compiler as they are, and a UTF-16 log is explained") {
    const std::string file = write(
        "a.cu", "// \xCF\xF0\xE8\r\n__global__ void k(unsigned char* d) { d[threadIdx.x] = \"\xE9x\"[threadIdx.x]; }");
    CHECK(values(file, {}) == nlohmann::json{0xE9, 'x', 0});
    const std::string log = "a.cu(1): error: a __global__ function must have a void return type\n";
    CHECK(warpbook({"explain", write("wide.log", encode(log, {TextForm::Encoding::Utf16LittleEndian, true}))}).output ==
          warpbook({"explain", write("plain.log", log)}).output);
}

TEST_CASE_FIXTURE(UsersFolder, "a buffer that only an asynchronous copy reads is filled as an input") {
    const std::string file = write("a.cu", R"(#include <cuda_pipeline.h>
        __global__ void k(float* out, const float* in) {
            __shared__ float tile[3];
            __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));
            __pipeline_commit();
            __pipeline_wait_prior(0);
            out[threadIdx.x] = tile[threadIdx.x];
        })");
    CHECK(values(file, {"--arch", "sm_80"}) == nlohmann::json{0, 1, 2});
}

TEST_CASE_FIXTURE(UsersFolder, "a variable is filled by --symbol, or by inference if the arguments are") {
    const std::string file =
        write("a.cu", "__constant__ float F[3];\n__global__ void k(float* d) { d[threadIdx.x] = F[threadIdx.x]; }");
    CHECK(values(file, {}) == nlohmann::json{0, 1, 2});
    CHECK(values(file, {"--arg", "float[3]"}) == nlohmann::json{0, 0, 0});
    CHECK(values(file, {"--symbol", "F={0.5, -2}"}) == nlohmann::json{0.5, -2, 0});
    CHECK(values(file, {"--symbol", "F=7"}) == nlohmann::json{7, 7, 7});
    const double fraction = values(file, {"--symbol", "F=random(1.0,2)"})[0];
    CHECK((fraction > 1 && fraction < 2));
    for (const char* bad : {"F={1,2,3,4}", "F=float[4]=1", "G=1", "F"})
        CHECK(warpbook({"trace", file, "--grid", "1", "--block", "3", "--symbol", bad}).status == 2);
}

TEST_CASE_FIXTURE(UsersFolder, "an export replaces an earlier one, and any other file only with --force") {
    for (const std::string name : {"homework.cu", "index.html", "logo.svg", "photo.png"}) {
        INFO(name);
        const std::string file = write(name, "<svg>mine</svg>");
        std::vector<std::string> command = {
            "trace", "../kernels/one_block.cu", "--grid", "dim3(1,1)", "--block", "4 × 1", "--export", file};
        CHECK(warpbook(command).errors.find("--force") != std::string::npos);
        CHECK(platform::read_bytes(file, limits::kLogBytes) == "<svg>mine</svg>");
        command.emplace_back("--force");
        CHECK(warpbook(command).status == 0);
        command.pop_back();
        CHECK(warpbook(command).status == 0);
    }
}

TEST_CASE_FIXTURE(UsersFolder,
                  "run and trace take a name in capitals, and a comma in the name of the temporary folder") {
    const std::string file = write("PROG.CU",
                                   "#include <cstdio>\n__global__ void k(int* d) { printf(\"hi\"); }\n"
                                   "int main() { k<<<1, 1>>>(0); cudaDeviceSynchronize(); }");
    std::filesystem::path temporary = folder.path() / "Smith, J. $'é";
    std::filesystem::create_directory(temporary);
    const auto in_it = [&](std::vector<std::string> command) {
        command.insert(command.begin(), {"env", "TMPDIR=" + temporary.string(),
                                         "CUDA_VISIBLE_DEVICES=", platform::program_path("warpbook")});
        return platform::run_tool(command);
    };
    CHECK(in_it({"run", file}).output == "hi");
    CHECK(in_it({"trace", file, "--grid", "1", "--block", "1"}).status == 0);
    CHECK(std::filesystem::is_empty(temporary));
    std::filesystem::create_directory(temporary += "\"");
    CHECK(in_it({"run", file}).errors.find("its name has a quote") != std::string::npos);
}

}  // namespace
}  // namespace wb::test
