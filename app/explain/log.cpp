#include "explain/log.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "explain/heading.hpp"
#include "explain/phrases.hpp"
#include "text/text.hpp"

namespace wb::explain {
namespace {

constexpr size_t kLongestLine = 4096, kLongestContext = 4096;
constexpr size_t kNone = std::string_view::npos;

struct Row {
    std::string_view printed, plain;

    size_t indent() const { return plain.find_first_not_of(" \t"); }  // kNone if blank
};

// "   12 | code", or the "      | ^~~" beneath it.
bool is_numbered_code(std::string_view line) {
    const size_t bar = line.find_first_not_of(" +0123456789");
    return bar != kNone && bar > 0 && line.substr(bar - 1).starts_with(" |");
}

bool is_caret(std::string_view line) { return line.find_first_not_of(" \t~^") == kNone && line.find('^') != kNone; }

// Walks down the rows, and decides of each whether it starts a message or belongs to one above.
class Reader {
public:
    explicit Reader(std::vector<Row> rows) : rows_(std::move(rows)) { messages_.reserve(rows_.size()); }

    std::vector<Message> read() && {
        for (; at_ < rows_.size(); ++at_)
            if (rows_[at_].indent() != kNone) read_row();
        return std::move(messages_);
    }

private:
    void read_row() {
        const Row row = rows_[at_];
        const size_t indent = row.indent();
        const bool is_pointed_at = owner_ != kNone && at_ + 1 < rows_.size() && is_caret(rows_[at_ + 1].plain);
        if (is_numbered_code(row.plain) || is_caret(row.plain)) return add_context(row.plain);
        if (cmake_ != kNone && indent < rows_[messages_[cmake_].row].indent() + 2) cmake_ = kNone;

        Message message = read_wrapped();
        if (message.role == Message::Role::Note) {
            add_context(row.plain);
        } else if (owner_ != kNone && !message.from_compiler && !is_from_toolkit(message) &&
                   (is_pointed_at || indent > rows_[messages_[owner_].row].indent())) {
            return add_context(row.plain);
        } else {
            owner_ = message.from_compiler ? messages_.size() : kNone;
            follow_cmake(message);
            follow_sanitizer(message);
        }
        messages_.push_back(std::move(message));
    }

    // CMake and AMD's OpenCL compiler wrap long messages, and indent the rest by a fixed amount.
    Message read_wrapped() {
        constexpr size_t kCmakeIndent = 2, kAmdIndent = 10;
        const size_t first = at_, indent = rows_[first].indent();
        std::string_view plain = trimmed(rows_[first].plain);
        std::string whole(trimmed(rows_[first].printed)), joined;
        size_t hanging = kNone;
        if (cmake_ != kNone && indent == rows_[messages_[cmake_].row].indent() + kCmakeIndent)
            hanging = indent;
        else if (plain.starts_with('"') && plain.find("\", line ") != kNone)
            hanging = indent + kAmdIndent;
        while (hanging != kNone && at_ + 1 < rows_.size() && rows_[at_ + 1].indent() == hanging &&
               whole.size() < kLongestLine && (at_ + 2 == rows_.size() || !is_caret(rows_[at_ + 2].plain))) {
            const std::string_view more = trimmed(rows_[++at_].plain);
            plain = joined = fmt::format("{} {}", plain, more);
            whole.append(" ").append(more);
        }
        Message message = read_heading(plain);
        message.whole = std::move(whole);
        message.row = static_cast<uint32_t>(first);
        return message;
    }

    // MSBuild indents what nvcc prints, so an indent alone does not make it part of the message above.
    static bool is_from_toolkit(const Message& message) {
        return message.severity != Severity::Unmarked &&
               (message.text.starts_with("nvcc ") || message.text.starts_with("ptxas ") ||
                message.text.starts_with("nvlink "));
    }

    // CMake's first line says only where. What went wrong is in the paragraphs beneath it.
    void follow_cmake(Message& message) {
        if (cmake_ == kNone) {
            if (message.text.starts_with("CMake ") && message.severity != Severity::Unmarked &&
                message.text.ends_with(':'))
                cmake_ = messages_.size();
            return;
        }
        Message& first = messages_[cmake_];
        if (cmake_ + 1 == messages_.size()) first.whole += " " + message.whole;
        if (first.severity != Severity::Warning) return;
        message.severity = Severity::Warning;
        message.role = Message::Role::Paragraph;
    }

    // A compute-sanitizer report takes the place of its first frame that has one.
    void follow_sanitizer(const Message& message) {
        const std::string_view text = message.text;
        const size_t bar_end = text.starts_with("=====") ? text.find_first_not_of('=') : kNone;
        if (bar_end == kNone) return;
        if (!text.substr(bar_end).starts_with("  ")) {
            report_ = messages_.size();
        } else if (report_ != kNone && messages_[report_].line == 0) {
            messages_[report_].file = message.file;
            messages_[report_].line = message.line;
        }
    }

    void add_context(std::string_view line) {
        if (owner_ != kNone && messages_[owner_].context.size() < kLongestContext)
            messages_[owner_].context.append(line).append("\n");
    }

    std::vector<Row> rows_;
    size_t at_ = 0;
    std::vector<Message> messages_;
    // Of `messages_`: the compiler's message, the CMake message and the sanitizer report that rows may still add to.
    size_t owner_ = kNone, cmake_ = kNone, report_ = kNone;
};

// Colours, and the links that GCC puts round the names of its options. Done by hand: a line can hold a dozen.
void strip_terminal_codes(std::string& log) {
    std::string kept;
    size_t from = 0;
    for (size_t at = 0; (at = log.find('\x1b', from)) != kNone;) {
        kept.append(log, from, at - from);
        const char kind = log[at + 1];
        size_t last = at;
        if (kind == '[') last = log.find_first_not_of("0123456789;?", at + 2);
        if (kind == ']') last = log.find_first_of("\a\\\n", at + 2);
        if (kind == '(') last = at + 2;
        from = last >= log.size() ? log.size() : last + (log[last] == '\n' ? 0 : 1);
    }
    if (from != 0) log = std::move(kept.append(log, from));
}

}  // namespace

Log::Log(std::string printed) : printed_(std::move(printed)) {
    strip_terminal_codes(printed_);
    plain_.reserve(printed_.size() + 1);
    std::string line;
    for (const std::string_view row : lines_of(printed_)) {
        starts_.push_back({static_cast<size_t>(row.data() - printed_.data()), plain_.size()});
        line = row.substr(0, std::min(row.find_last_not_of('\r') + 1, kLongestLine));
        if (!line.empty()) make_plain(line);
        plain_.append(line).append("\n");
    }
    starts_.push_back({printed_.size(), plain_.size()});
}

std::vector<Message> Log::messages() const {
    std::vector<Row> rows;
    rows.reserve(starts_.size());
    for (size_t i = 0; i + 1 < starts_.size(); ++i) {
        const Start from = starts_[i], to = starts_[i + 1];
        rows.push_back(
            {std::string_view(printed_).substr(from.printed, std::min(to.printed - from.printed, kLongestLine)),
             std::string_view(plain_).substr(from.plain, to.plain - from.plain - 1)});
    }
    return Reader(std::move(rows)).read();
}

std::array<std::string_view, 2> Log::around(uint32_t row) const {
    static constexpr size_t kReach = 64 << 10;
    const auto near = [](std::string_view text, size_t at) {
        return text.substr(0, at + kReach).substr(at - std::min(at, kReach));
    };
    return {near(plain_, starts_[row].plain), near(printed_, starts_[row].printed)};
}

std::vector<Message> read_log(std::string log) {
    std::vector<Message> messages = Log(std::move(log)).messages();
    std::erase_if(messages, [](const Message& message) { return message.role == Message::Role::Note; });
    return messages;
}

bool is_aftermath(const Message& message) { return is_aftermath(std::string_view(message.text)); }

}  // namespace wb::explain
