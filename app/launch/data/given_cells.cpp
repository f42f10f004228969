#include "launch/data/given_cells.hpp"

#include <re2/re2.h>

#include "launch/data/csv_rows.hpp"
#include "launch/data/data_file.hpp"
#include "launch/data/numbers.hpp"
#include "text/text.hpp"

namespace wb::launch {
namespace {

// As in C, inner braces make rows, and a row that is shorter than the others ends in zeros.
GivenCells cells_of_list(std::string_view list, Scalar type) {
    static const RE2 row_form(R"(\{([^{}]*)\})", RE2::Latin1),
        only_rows(R"((?:[\s,{]*\{[^{}]*\}[\s,}]*)*)", RE2::Latin1);
    std::vector<Bytes> rows;
    const auto add_row = [&](std::string_view items) {
        Bytes& row = rows.emplace_back();
        for (const std::string_view item : split(items, ','))
            if (!trimmed(item).empty()) std::ranges::copy(parse_number(item, type), std::back_inserter(row));
    };
    if (RE2::FullMatch(list, only_rows)) {
        for (std::string_view items; RE2::FindAndConsume(&list, row_form, &items);) add_row(items);
    } else {
        std::string flat(list);
        std::erase_if(flat, [](char c) { return c == '{' || c == '}'; });
        add_row(flat);
    }
    const size_t longest = std::ranges::max_element(rows, {}, [](const Bytes& row) { return row.size(); })->size();
    GivenCells given{{static_cast<uint32_t>(longest / size_of(type)), static_cast<uint32_t>(rows.size())}};
    if (given.extent.count() > kMaxCsvValues)
        throw InputError(tr("A list can have at most {} numbers.", format_count(kMaxCsvValues)));
    for (Bytes& row : rows) {
        row.resize(longest);
        given.bytes.insert(given.bytes.end(), row.begin(), row.end());
    }
    return given;
}

GivenCells cells_of_table(const NumberTable& table, const std::string& name, Scalar type) {
    GivenCells given{table.extent(), Bytes(table.values.size() * size_of(type))};
    for (size_t i = 0; i < table.values.size(); ++i)
        if (!store_value(table.values[i], type, &given.bytes[i * size_of(type)]))
            refuse_csv(name, table.lines[i / table.columns],
                       tr("{} does not fit in a cell of type {}.", table.values[i], name_of(type)));
    return given;
}

}  // namespace

GivenCells given_cells(const BufferText& buffer, Scalar type, const DataFiles& files) {
    const std::optional<FileFill> fill = FileFill::of(buffer.fill);
    if (!fill) return cells_of_list(buffer.fill, type);
    const DataFile* file = find_file(files, fill->name);
    if (file == nullptr)
        throw InputError(tr("The file {} is not part of this launch. Choose it under Data.", fill->name));
    if (file->is_picture() != (fill->channels != 0))
        throw InputError(tr("Write csv(FILE) for a table, and grey(FILE), rgb(FILE) or rgba(FILE) for a picture."));
    if (!file->is_picture()) return cells_of_table(file->table, fill->name, type);
    return {{file->pixels.width * fill->channels, file->pixels.height},
            picture_cells(file->pixels, fill->channels, type)};
}

}  // namespace wb::launch
