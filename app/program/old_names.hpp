// The names that textbooks use and CUDA 13 has removed.
//
// A name is defined only after the compiler has missed it. So a program that has a variable or function of its own by
// that name, and a modern program, are compiled as nvcc alone would compile them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wb::program {

struct OldNameUse {
    std::string name;
    std::string file;
    uint32_t line = 0;

    bool operator==(const OldNameUse&) const = default;
    void serialize(auto& a) { a(name, file, line); }
};

// Those that its errors complain of. Only ptxas refuses the old votes, and it says neither which nor where, so then all
// three are given, with no file.
std::vector<OldNameUse> old_names_in(std::string_view log);

// By their names, headers that stand in front of the toolkit's and add those names. One is cuda_runtime.h.
std::map<std::string, std::string> headers_with(const std::vector<OldNameUse>& uses);

// The title and the message of the note on a name.
std::string title_of_old_name(const std::string& name);
std::string todays_spelling(const std::string& name);

std::string note_on_standard(const std::string& asked_for, const std::string& used);

}  // namespace wb::program
