#include "program/object_record.hpp"

#include <utility>

#include "journal/fat_binary.hpp"
#include "program/elf_file.hpp"
#include "text/text.hpp"
#include "trace/architecture.hpp"
#include "trace/limits.hpp"

namespace wb::program {
namespace {

constexpr std::string_view kRecordMark = "warpbook";

struct RecordWriter {
    std::string bytes{kRecordMark};

    void operator()(auto&... fields) { (write(fields), ...); }

    template <class T>
    void write(T& field) {
        if constexpr (std::is_integral_v<T>) {
            const auto number = static_cast<uint64_t>(field);
            bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
        } else if constexpr (requires { field.serialize(*this); }) {
            field.serialize(*this);
        } else {
            const size_t size = field.size();
            write(size);
            if constexpr (std::is_same_v<T, std::string>)
                bytes += field;
            else
                for (auto& item : field) write(item);
        }
    }
};

// Unlike cereal's, it allocates nothing on the word of a length, since the file may be anyone's.
struct RecordReader {
    std::string_view rest;
    const std::string& file;

    void operator()(auto&... fields) { (read(fields), ...); }

    void require(bool holds) const {
        if (!holds) throw InputError(tr("{} is damaged. Build it again.", file));
    }
    std::string_view take(uint64_t count) {
        require(count <= rest.size());
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }
    uint64_t number() { return journal::field_at<uint64_t>(take(sizeof(uint64_t)), 0); }

    template <class T>
    void read(T& field) {
        if constexpr (std::is_integral_v<T>)
            field = static_cast<T>(number());
        else if constexpr (std::is_same_v<T, std::string>)
            field = take(number());
        else if constexpr (requires { field.serialize(*this); })
            field.serialize(*this);
        else
            for (uint64_t left = number(); left != 0; --left) read(field.emplace_back());
    }
};

// Each file is unpacked under its name, which must not lead out of its folder.
bool is_name_within_folder(const std::filesystem::path& name) {
    return name.is_relative() && name.has_filename() &&
           name.native().find_first_of(std::string_view("\"\\\n\0", 4)) == std::string::npos &&
           std::ranges::none_of(name, [](const std::filesystem::path& part) { return part == ".." || part == "."; });
}

}  // namespace

std::string to_bytes(ObjectRecord record) {
    RecordWriter writer;
    writer(ObjectRecord::kFormat, record);
    return std::move(writer.bytes);
}

std::vector<ObjectRecord> read_records(std::string_view section, const std::string& file) {
    std::vector<ObjectRecord> records;
    for (RecordReader reader{section, file}; !reader.rest.empty();) {
        reader.require(reader.take(kRecordMark.size()) == kRecordMark);
        if (reader.number() != ObjectRecord::kFormat)
            throw InputError(
                tr("{} was built by another version of Warpbook. Build all of it again with this one.", file));
        ObjectRecord& record = records.emplace_back();
        reader(record);
        reader.require(!record.files.empty() && find_architecture(record.capability) != nullptr);
        for (const ObjectRecord::File& each : record.files) reader.require(is_name_within_folder(each.name));
    }
    return records;
}

std::vector<ObjectRecord> records_in(const std::filesystem::path& file) {
    return read_records(elf_section(file, kRecordSection), file);
}

// Objects and shared libraries name no loader.
bool is_built_program(const std::filesystem::path& file) {
    return !elf_section(file, ".interp").empty() &&
           elf_section(file, ".dynstr").find("/libwarpbook-runtime.so") != std::string::npos;
}

}  // namespace wb::program
