// What the programs of the built-in host lessons did, for a build that cannot run them. A step of the build,
// programs/record_main.cpp, makes these by running each program. They hold only words, and no compiled code.
#pragma once

#include "course/lesson.hpp"
#include "workbook/timeline_row.hpp"

namespace wb::course {

struct RecordedRun {
    struct Problem {
        uint32_t line = 0;
        std::string text;

        void serialize(auto& archive) { archive(line, text); }
    };

    std::string lesson, language;
    bool of_solution = false;
    std::string code;    // that was run, with nothing on its command line
    std::string ending;  // in a sentence
    std::vector<Problem> problems;
    std::vector<workbook::TimelineRow> calls;
    std::vector<uint32_t> streams;
    std::string output;

    void serialize(auto& archive) {
        archive(lesson, language, of_solution, code, ending, problems, calls, streams, output);
    }
};

// In the language of the moment. Null for a teacher's lesson, and in a build that has no recordings.
const RecordedRun* recorded_run(const Lesson& lesson, bool of_solution);
void store_recorded_runs(const std::vector<RecordedRun>& runs);  // throws InputError

}  // namespace wb::course
