#include "launch/data/csv_rows.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "launch/data/csv.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

// From the last line of numbers, since a title or a heading may hold any mark. A comma comes last, as it may be
// decimal.
char separator_of(std::string_view text) {
    std::string last;
    for (const std::string_view line : lines_of(text))
        if (!line.starts_with('#') && line.find_first_of("0123456789") != std::string_view::npos) last = trimmed(line);
    RE2::GlobalReplace(&last, R"("[^"]*")", "");
    if (RE2::PartialMatch(last, R"(,\s*\t|\t\s*,)")) return ',';
    for (const char mark : {';', '\t', '|', ','})
        if (last.find(mark) != std::string::npos) return mark;
    return last.find(' ') != std::string::npos ? ' ' : ',';
}

class CsvSplitter {
public:
    CsvSplitter(std::string_view text, char separator, uint32_t line, const std::string& name)
        : rest_(text), separator_(separator), line_(line), name_(name) {}

    std::vector<CsvRow> rows() {
        std::vector<CsvRow> all;
        for (; !rest_.empty(); ++line_) {
            CsvRow row{line_};
            if (rest_.starts_with('#') && !rest_.starts_with("#N/A") && rest_.substr(0, 8).find('!') == kNowhere)
                take(rest_.find('\n'));
            do row.fields.push_back(field());
            while (take(1) == std::string_view(&separator_, 1));
            while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
            if (!row.fields.empty()) all.push_back(std::move(row));
        }
        return all;
    }

private:
    static constexpr size_t kNowhere = std::string_view::npos;

    std::string_view take(size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string field() {
        // Headings and labels are fields too.
        if (++fields_ > 2 * kMaxCsvValues)
            throw InputError(
                tr("{} has more than {} numbers, which is the limit.", name_, format_count(kMaxCsvValues)));
        take(rest_.find_first_not_of(' '));
        std::string text;
        // A quote within a field is doubled, which reads as one quoted stretch after another.
        while (rest_.starts_with('"')) {
            take(1);
            const size_t end = rest_.find('"');
            if (end == kNowhere) refuse_csv(name_, line_, tr("A quotation mark opens here and is never closed."));
            const std::string_view quoted = take(end);
            line_ += static_cast<uint32_t>(std::ranges::count(quoted, '\n'));
            text += quoted;
            take(1);
        }
        text += take(rest_.find_first_of(std::string{separator_, '\n'}));
        return std::string(trimmed(text));
    }

    std::string_view rest_;
    char separator_;
    uint32_t line_, fields_ = 0;
    const std::string& name_;
};

}  // namespace

CsvRows split_csv(std::string_view text, const std::string& name) {
    static const RE2 declared(R"re("?sep=([;,|\t])"?\n)re");
    char separator = 0;
    const bool is_declared = RE2::Consume(&text, declared, &separator);
    if (!is_declared) separator = separator_of(text);
    return {separator, CsvSplitter(text, separator, is_declared ? 2 : 1, name).rows()};
}

void refuse_csv(const std::string& name, uint32_t line, const std::string& why) {
    throw InputError(tr("{}, line {}: {}", name, line, why));
}

}  // namespace wb::launch
