// Linking to the stand-in runtime, by nvcc or by another linker that is shown Warpbook's folder of libraries.
#include <re2/re2.h>

#include "compile/desktop/toolchain.hpp"
#include "program/nvcc.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::program {
namespace {

namespace fs = std::filesystem;
using Goal = NvccCommand::Goal;

constexpr int kToolkitFormat = 1;

void link_all_in(const fs::path& from, const fs::path& folder) {
    std::error_code taken;
    for (const fs::path& each : fs::directory_iterator(from)) fs::create_symlink(each, folder / each.filename(), taken);
}

}  // namespace

// Each of the toolkit's libraries is a script for the linker, which names the runtime by its whole path.
//
// The runtime needs the C++ library that it came with, which may be newer than the system's, and a script cannot give a
// program a path to search. So the program is also linked to an empty library whose own name is the path of that C++
// library, which is then loaded first. A reference to a function of each keeps the linker from leaving either out.
void Nvcc::make_libraries(const fs::path& folder, const fs::path& final_place) const {
    const std::string runtime = platform::library_path("libwarpbook-runtime.so"), cxx = platform::cxx_library();
    if (runtime.find('"') != std::string::npos)
        throw InputError(tr(
            "Programs cannot be linked to {}, since its path has a quote. Move Warpbook to another folder.", runtime));
    constexpr std::string_view kFunction = "_ZSt9terminatev", kNoStack = ".section .note.GNU-stack,\"\",@progbits\n";
    platform::write_scratch(folder / "first.s",
                            fmt::format(".globl {0}\n.type {0},@function\n{0}: ret\n{1}", kFunction, kNoStack));
    platform::write_scratch(folder / "needs.s",
                            fmt::format(".data\n.quad {}, __cxa_pure_virtual\n{}", kFunction, kNoStack));
    run_or_throw({host_compiler_, "-shared", "-nostdlib", "-Xlinker", "-soname=" + cxx, folder / "first.s", "-o",
                  folder / "first.so"});
    run_or_throw({host_compiler_, "-c", folder / "needs.s", "-o", folder / "needs.o"});
    const std::string script =
        fmt::format("INPUT(\"{0}/needs.o\" \"{0}/first.so\" \"{1}\" \"{2}\")\n", final_place.native(), runtime, cxx);
    for (const std::string_view name : toolkit_libraries()) {
        if (name == "cudadevrt") continue;
        platform::write_scratch(folder / fmt::format("lib{}.so", name), script);
        platform::write_scratch(folder / fmt::format("lib{}_static.a", name), script);
    }
    platform::write_scratch(folder / "libcudadevrt.a", "!<arch>\n");  // CMake always names it
}

// Its name stands for all that it depends on, and it appears whole or not at all, so builds can share it.
fs::path Nvcc::toolkit() {
    const compile::Toolchain& tools = compile::Toolchain::find();
    const fs::path self = platform::program_path("warpbook");
    std::string sources = fmt::format("{} {} {} {}", kToolkitFormat, self.native(), tools.nvcc.native(),
                                      platform::cxx_library().native());
    for (const fs::path& header : fs::directory_iterator(platform::data_path("include"))) sources += header.filename();
    const fs::path place = platform::cache_folder() / fmt::format("toolkit-{:016x}", std::hash<std::string>()(sources));
    if (fs::exists(place)) return place;

    const fs::path made = fmt::format("{}-{}", place.native(), scratch_.path().filename().native());
    for (const char* name : {"bin", "include", "lib64"}) {
        std::error_code error;
        if (fs::create_directories(made / name, error); error) platform::fail_to_write(made, error.value());
    }
    const fs::path real = fs::canonical(tools.nvcc).parent_path();
    fs::create_symlink(self, made / "bin/nvcc");
    for (const char* tool : {"nvlink", "fatbinary", "ptxas", "crt"})
        fs::create_symlink(real / tool, made / "bin" / tool);
    fs::create_directory_symlink(real.parent_path() / "nvvm", made / "nvvm");
    fs::create_directory_symlink("lib64", made / "lib");
    link_all_in(tools.include_folder, made / "include");
    link_all_in(platform::data_path("include"), made / "include");
    make_libraries(made / "lib64", place / "lib64");
    std::error_code made_meanwhile;
    fs::rename(made, place, made_meanwhile);
    if (made_meanwhile) fs::remove_all(made);
    return place;
}

ToolResult Nvcc::link(std::vector<fs::path> objects, const fs::path& output) {
    const fs::path folder = new_folder();
    // CMake learns from a verbose link where the libraries are, and from then on links without nvcc.
    const bool lasts = command_.has_flag("^(-v|--verbose)$");
    const fs::path libraries = lasts ? toolkit() / "lib64" : folder;
    if (!lasts) make_libraries(folder, folder);

    Words words = start_of_command();
    objects.insert(objects.end(), command_.objects.begin(), command_.objects.end());
    int capability = command_.target();  // a Makefile may give the link only an old architecture, or none
    for (const fs::path& object : objects) {
        for (const ObjectRecord& record : records_in(options_.folder / object))
            if (record.relocatable && !record.ptx.empty()) capability = std::max(capability, record.capability);
        words.push_back(plain_name_for(object));
    }
    words.insert(words.end(), {"-cudadevrt=none", "-L" + plain_name_for(libraries),
                               "-Xlinker=--allow-shlib-undefined,--wrap=memcpy,--wrap=memmove",
                               fmt::format("-arch=sm_{}{}", capability, command_.capability_suffix)});
    words.push_back(command_.goal == Goal::Program ? "-lcudart" : command_.goal_flag);  // before any other library
    if (command_.goal == Goal::Program && !command_.relocatable && command_.objects.empty() &&
        !command_.has_flag("^-L"))
        words.emplace_back("--no-device-link");
    words.insert(words.end(), command_.flags.begin(), command_.flags.end());

    const bool is_plain = platform::is_plain_path(output.native());
    words.insert(words.end(), {"-o", is_plain ? output : folder / "output"});
    ToolResult result = run(words);
    RE2::GlobalReplace(&result.log, RE2::QuoteMeta(plain_scratch_.path().native()) + R"(/\d+/(own/|beside/|input/)?)",
                       "");
    if (!is_plain && result.ok()) {
        fs::remove(options_.folder / output);
        fs::copy_file(folder / "output", options_.folder / output);
    }
    return result;
}

}  // namespace wb::program
