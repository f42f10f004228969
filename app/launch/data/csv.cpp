#include "launch/data/csv.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <span>

#include "launch/data/csv_rows.hpp"
#include "launch/data/numbers.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

// Digits with nothing but marks among them, or whatever else C reads as a number.
bool looks_numeric(const std::string& field) {
    static const RE2 form(R"((?:[-+]|−)?[.,]?\d(?:[\d.,' ]|\x{A0}|\x{202F}|’)*(?:[eE][-+]?\d+)?)");
    return parse_whole<double>(field) || RE2::FullMatch(field, form);
}

bool is_word(const std::string& field) {
    static const RE2 start(R"(^[\pL\p{Co}_])");
    return RE2::PartialMatch(field, start) && !looks_numeric(field);
}

bool is_heading(const CsvRow& row) {
    return std::ranges::none_of(row.fields, looks_numeric) && std::ranges::any_of(row.fields, is_word);
}

// pandas numbers the rows, under an empty heading.
bool has_row_numbers(const CsvRow& heading, std::span<const CsvRow> rows) {
    size_t number = 0;
    return heading.fields.front().empty() && !rows.empty() &&
           std::ranges::all_of(rows, [&](const CsvRow& row) { return row.fields.front() == std::to_string(number++); });
}

bool has_thousands(const std::string& field, char mark) {
    static const RE2 commas(R"([-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?)"), points(R"([-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?)");
    return RE2::FullMatch(field, mark == ',' ? commas : points);
}

class CsvReader {
public:
    CsvReader(std::string_view text, const std::string& name) : csv_(split_csv(text, name)), name_(name) {}

    NumberTable read() {
        const auto first = std::ranges::find_if_not(csv_.rows, is_heading);
        if (first == csv_.rows.end()) throw InputError(tr("{} has no row of numbers.", name_));
        auto headings = static_cast<size_t>(first - csv_.rows.begin());
        if (has_row_numbers(*first, std::span(csv_.rows).subspan(headings + 1))) ++headings;
        const std::span<CsvRow> rows = std::span(csv_.rows).subspan(headings);
        table_.skipped_rows = static_cast<uint32_t>(headings);
        require_even(rows);
        if (headings != 0) require_no_decimal_split(csv_.rows[headings - 1], rows);
        take_columns(rows, headings != 0 && has_row_numbers(csv_.rows[headings - 1], rows));
        if (table_.columns == 0) throw InputError(tr("{} has no row of numbers.", name_));
        if (table_.values.size() > kMaxCsvValues)
            throw InputError(
                tr("{} has more than {} numbers, which is the limit.", name_, format_count(kMaxCsvValues)));
        const char decimal = decimal_mark();
        for (size_t i = 0; i < table_.values.size(); ++i) normalise(i, decimal);
        return std::move(table_);
    }

private:
    [[noreturn]] void refuse(size_t value, const std::string& why) const {
        refuse_csv(name_, table_.lines[value / table_.columns], why);
    }

    void require_even(std::span<const CsvRow> rows) const {
        for (const CsvRow& row : rows)
            if (row.fields.size() != rows.front().fields.size())
                refuse_csv(name_, row.line,
                           tr("Every row must have as many values as line {}, which has {}. This one has {}.",
                              rows.front().line, rows.front().fields.size(), row.fields.size()));
    }

    // One column with decimal commas looks like two of whole numbers. Only its heading tells that it may not be.
    void require_no_decimal_split(const CsvRow& heading, std::span<const CsvRow> rows) const {
        const auto could_be_one = [](const CsvRow& row) {
            return row.fields.size() == 2 && parse_whole<int64_t>(row.fields[0]) &&
                   parse_whole<uint64_t>(row.fields[1]);
        };
        if (csv_.separator == ',' && heading.fields.size() == 1 && std::ranges::all_of(rows, could_be_one))
            refuse_csv(
                name_, rows.front().line,
                tr("{},{} could be one number or two. Write decimals with a point, or give each column a heading.",
                   rows.front().fields[0], rows.front().fields[1]));
    }

    void take_columns(std::span<CsvRow> rows, bool numbered) {
        std::vector<size_t> kept;
        for (size_t column = 0; column < rows.front().fields.size(); ++column) {
            if (std::ranges::all_of(rows, [&](const CsvRow& row) { return row.fields[column].empty(); })) continue;
            const auto has_label = [&](const CsvRow& row) { return is_word(row.fields[column]); };
            if ((numbered && column == 0) || (rows.size() > 1 && std::ranges::all_of(rows, has_label)))
                ++table_.skipped_columns;
            else
                kept.push_back(column);
        }
        table_.columns = static_cast<uint32_t>(kept.size());
        for (CsvRow& row : rows) {
            table_.lines.push_back(row.line);
            for (const size_t column : kept) table_.values.push_back(std::move(row.fields[column]));
        }
    }

    // The first number that can be read in only one way decides for the whole file.
    char decimal_mark() const {
        std::optional<size_t> doubtful;
        for (size_t i = 0; i < table_.values.size(); ++i) {
            const std::string& field = table_.values[i];
            const size_t last = field.find_last_of(".,");
            if (last == std::string::npos) continue;
            const char mark = field[last];
            if (!has_thousands(field, mark)) return mark;
            if (field.find(mark) != last) return mark == ',' ? '.' : ',';
            if (!doubtful && (mark == ',' || csv_.separator == ';')) doubtful = i;
        }
        if (doubtful)
            refuse(*doubtful, tr("The mark in {} could separate decimals or thousands. Write thousands with no mark, "
                                 "and decimals with one more digit.",
                                 table_.values[*doubtful]));
        return '.';
    }

    void normalise(size_t index, char decimal) {
        static const RE2 spaced(R"([-+]?\d{1,3}((?:[ ']|\x{A0}|\x{202F}|’)\d{3})+([.,]\d*)?)");
        std::string& field = table_.values[index];
        if (decimal == '.' && parse_whole<double>(field)) return;
        if (field.empty()) refuse(index, tr("A value is missing. Write 0 if that is what it should be."));
        std::string plain = field.starts_with("−") ? "-" + field.substr(std::string_view("−").size())
                                                   : field.substr(field.starts_with('+') ? 1 : 0);
        if (RE2::FullMatch(plain, spaced)) RE2::GlobalReplace(&plain, R"([^-\d.,])", "");
        const char other = decimal == '.' ? ',' : '.';
        if (plain.find(other) != std::string::npos && has_thousands(plain, other)) std::erase(plain, other);
        if (plain.find(other) != std::string::npos && looks_numeric(plain))
            refuse(index, tr("'{}' does not use the same decimal mark as the numbers before it.", field));
        std::ranges::replace(plain, ',', '.');
        constexpr size_t kShown = 40;
        if (!parse_whole<double>(plain))
            refuse(index, tr("'{}' is not a number.", fmt::format("{:.{}}", field, kShown)));
        field = std::move(plain);
    }

    CsvRows csv_;
    const std::string& name_;
    NumberTable table_;
};

}  // namespace

NumberTable read_csv(std::string_view text, const std::string& name) { return CsvReader(text, name).read(); }

}  // namespace wb::launch
