// The students' copy of a pack. It is put together from what each lesson needs, so whatever else lies in the teacher's
// folder stays behind: solutions, wrong answers, backups, notes, and the comments in TOML and Markdown.
#pragma once

#include "course/pack.hpp"

namespace wb::course {

// Runs every solution, and so the host code of those that are whole programs. Returns a sentence for each thing that
// was left out because it showed a solution, or that shows one and is needed. Throws InputError.
std::vector<std::string> write_handout(const Pack& pack, const std::filesystem::path& zip, uint32_t seed);

// Whether writing a handout there would lose nothing: there is no such file, or it is an earlier handout.
bool is_free_for_handout(const std::filesystem::path& zip);

}  // namespace wb::course
