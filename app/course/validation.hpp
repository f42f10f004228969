// Proves a pack: its links lead somewhere, its questions have answers, each starter fails, each solution passes, and
// neither an empty answer, one of zeros nor any in a folder `wrong` does. This runs the host code of whole programs.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "course/checker.hpp"
#include "course/pack.hpp"

namespace wb::course {

class Validator {
public:
    // Each fault names its file and line.
    std::vector<std::string> faults_of(const Pack& pack, const Lesson& lesson);

private:
    void fault(const std::filesystem::path& file, uint32_t line, const std::string& problem);
    void fault_at(std::string_view words, const std::string& problem);  // where lesson.toml has them
    void check_links(const Pack& pack);
    void check_launch(const workbook::Slide& slide, std::string_view table);
    void check_question();
    void check_target();
    void check_blank_answers(const Expectations& expected);
    void check_answers();

    const Lesson* lesson_ = nullptr;
    std::vector<std::string> faults_;
    launch::Runner runner_;
    Checker checker_;
};

}  // namespace wb::course
