// A tool's output, cut into the messages that it holds, whichever tool and language it came from.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace wb::explain {

// Unmarked is any other line: a program prints its errors in whatever way it likes.
enum class Severity : uint8_t { Error, Warning, Unmarked };

struct Message {
    // A note, or a paragraph of a CMake warning, is of interest only if a page recognises it.
    enum class Role : uint8_t { Own, Note, Paragraph };

    Severity severity = Severity::Unmarked;
    std::string file;     // empty if the message names none
    uint32_t line = 0;    // likewise 0
    std::string text;     // after the place and the severity, in English, demangled and with plain quotes
    std::string context;  // the lines beneath it: quoted code, and notes
    std::string whole;    // the line as it was printed, without colour codes

    uint32_t row = 0;  // of the log, from 0
    Role role = Role::Own;
    bool from_compiler = false;  // so `line` is where the mistake is, and not just where a program noticed it
    // explain() moves `line` here if `file` is not the learner's source, so that `line` is always a line of that.
    uint32_t line_elsewhere = 0;
};

class Log {
public:
    explicit Log(std::string printed);

    std::vector<Message> messages() const;
    // The part of the log that can bear on a row: made plain, and as it was printed.
    std::array<std::string_view, 2> around(uint32_t row) const;

private:
    struct Start {
        size_t printed, plain;
    };

    std::string printed_, plain_;
    std::vector<Start> starts_;  // of each row, and of one past the last
};

// Without the notes.
std::vector<Message> read_log(std::string log);

bool is_aftermath(const Message& message);

}  // namespace wb::explain
