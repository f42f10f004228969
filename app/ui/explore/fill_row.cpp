#include "ui/explore/fill_row.hpp"

#include <re2/re2.h>

#include "analysis/formatting.hpp"
#include "launch/arguments.hpp"
#include "launch/data/data_file.hpp"
#include "launch/data/follow_data.hpp"
#include "text/text.hpp"
#include "ui/explore/data_files.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

enum class FillKind : uint8_t {
    Automatic,
    Unwritten,
    Counting,
    Number,
    Whole,
    Fractions,
    List,
    Table,
    Picture,
    Sample
};

FillKind kind_of_fill(const launch::BufferText& text) {
    if (const auto file = launch::FileFill::of(text.fill))
        return file->channels == 0                    ? FillKind::Table
               : file->name == launch::kSamplePicture ? FillKind::Sample
                                                      : FillKind::Picture;
    if (text.has_list()) return FillKind::List;
    if (text.fill.starts_with("random"))
        return text.fill.find('.') == std::string::npos ? FillKind::Whole : FillKind::Fractions;
    return text.fill.empty() ? FillKind::Unwritten : text.fill == "iota" ? FillKind::Counting : FillKind::Number;
}

std::string name_of_fill(FillKind kind) {
    const std::array names = {tr("Automatic"),         tr("Left unwritten"),       tr("Counting from 0"),
                              tr("One number"),        tr("Random whole numbers"), tr("Random fractions"),
                              tr("A list of numbers"), tr("A CSV file…"),          tr("A picture file…"),
                              tr("The sample picture")};
    return names[static_cast<size_t>(kind)];
}

// People part numbers with commas or spaces, and rows with semicolons.
std::string list_from_typed(std::string typed) {
    RE2::GlobalReplace(&typed, R"(\s*/\s*)", "/");
    if (typed.starts_with('{') && typed.ends_with('}') && typed.find('{', 1) < typed.find('}')) return typed;
    RE2::GlobalReplace(&typed, R"([\]}]\s*,?\s*[\[{])", ";");
    RE2::GlobalReplace(&typed, R"(^[\s\[{]+|[\s\]};,]+$)", "");
    RE2::GlobalReplace(&typed, R"([\s,]*;[\s,]*)", ";");
    RE2::GlobalReplace(&typed, R"([\s,]+)", ", ");
    return RE2::GlobalReplace(&typed, ";", "}, {") != 0 ? "{{" + typed + "}}" : "{" + typed + "}";
}

std::string list_to_type(std::string list) {
    RE2::GlobalReplace(&list, R"(\}\s*,\s*\{)", "; ");
    std::erase_if(list, [](char c) { return c == '{' || c == '}'; });
    return list;
}

class FillRow {
public:
    FillRow(ExploreContext& state, const launch::LaunchResult& result, const Fillable& target)
        : state_(state),
          result_(result),
          target_(target),
          is_given_(state.book.config().arguments.contains(target.name)),
          text_(launch::BufferText::of(is_given_ ? state.book.config().arguments.at(target.name) : target.inferred)),
          kind_(kind_of_fill(text_)),
          file_(launch::FileFill::of(text_.fill)) {
        for (const BufferSpec& buffer : result.launch.buffers())
            if (buffer.name == target.name) extent_ = buffer.extent;
    }

    void draw() {
        const std::string shown = !is_given_ && target_.inferred.empty() ? tr("As in the code")
                                  : file_ && kind_ != FillKind::Sample   ? file_->name
                                                                         : name_of_fill(kind_);
        if (dropdown(tr("Fill of {}", target_.name), shown, available_width())) {
            draw_menu();
            ImGui::EndPopup();
        }
        if (file_) return draw_file();
        if (kind_ == FillKind::List) return draw_list();
        if (kind_ == FillKind::Number)
            if (const auto value = field(tr("Value"), tr("Value of {}", target_.name), text_.fill, em(6)))
                set_fill(value->empty() ? "0" : *value);
        if (kind_ == FillKind::Whole || kind_ == FillKind::Fractions) draw_range();
        if (!target_.is_variable) draw_size();
    }

private:
    void change(const std::function<void(launch::LaunchConfig&)>& edit) const {
        state_.book.change([&](launch::LaunchConfig& next) {
            edit(next);
            next.files = launch::files_in_use(next);
        });
    }

    // A size that nobody has chosen is left empty, so that it goes on following the launch.
    void set(const std::string& size, const std::string& fill) const {
        const std::string type = text_.type.empty() ? std::string(name_of(target_.scalar)) : text_.type;
        change([&](launch::LaunchConfig& next) {
            next.arguments[target_.name] = target_.is_variable ? fill : launch::BufferText{type, size, fill}.text();
        });
    }

    void set_fill(const std::string& fill) const {
        const bool keeps_cells = text_.has_data() && extent_ && *extent_ != state_.book.config().extent;
        set(keeps_cells ? launch::size_text(*extent_) : is_given_ ? text_.size : "", fill);
    }

    void set_list(const std::string& list) const {
        change([&](launch::LaunchConfig& next) { launch::give_numbers(next, result_, target_.name, list); });
    }

    void set_picture(const std::string& file, std::optional<uint32_t> channels = {}) const {
        change([&](launch::LaunchConfig& next) { launch::give_picture(next, result_, target_.name, file, channels); });
    }

    void draw_menu() const {
        for (auto kind = FillKind::Automatic; kind <= FillKind::Sample;
             kind = static_cast<FillKind>(static_cast<int>(kind) + 1)) {
            if (kind == FillKind::Fractions && target_.scalar < Scalar::Float) continue;
            if (kind == FillKind::Unwritten && target_.is_variable) continue;
            if (menu_row(name_of_fill(kind), kind == (is_given_ ? kind_ : FillKind::Automatic))) choose(kind);
        }
    }

    void choose(FillKind kind) const {
        if (kind == FillKind::Table) return ask_for_table(state_, target_.name);
        if (kind == FillKind::Picture) return ask_for_picture(state_, target_.name);
        if (kind == FillKind::Automatic)
            return change([&](launch::LaunchConfig& next) { next.arguments.erase(target_.name); });
        if (kind == kind_ && is_given_) return;
        if (kind == FillKind::Sample) return set_picture(std::string(launch::kSamplePicture));
        // The launch follows a list only once the user has typed one.
        if (kind == FillKind::List) return set(extent_ ? launch::size_text(*extent_) : "", "{1, 2, 3}");
        // Two buffers that are filled at random should not be the same.
        const size_t seed = state_.book.config().arguments.size() + 1;
        set_fill(kind == FillKind::Counting    ? "iota"
                 : kind == FillKind::Number    ? "1"
                 : kind == FillKind::Whole     ? fmt::format("random(0,9,{})", unused_seed(seed))
                 : kind == FillKind::Fractions ? fmt::format("random(0.0,1,{})", unused_seed(seed))
                                               : "");
    }

    size_t unused_seed(size_t seed) const {
        const auto uses = [&](const auto& argument) { return argument.second.ends_with(fmt::format(",{})", seed)); };
        while (std::ranges::any_of(state_.book.config().arguments, uses)) ++seed;
        return seed;
    }

    // With a width of 0 it takes the rest of the line.
    static std::optional<std::string> field(const std::string& label, const std::string& control,
                                            const std::string& given, float width, const std::string& hint = {}) {
        row_label(label);
        ImGui::SameLine();
        return entered_text(control, given, width != 0 ? width : available_width(), hint);
    }

    void draw_range() const {
        static const RE2 form(R"(random\s*\(\s*([^,]*?)\s*,\s*([^,]*?)\s*(?:,\s*(\d{1,8})\s*)?\))");
        std::string low, high, seed;
        RE2::FullMatch(text_.fill, form, &low, &high, &seed);
        const auto set_range = [&](std::string from, const std::string& to, const std::string& with_seed) {
            if (kind_ == FillKind::Fractions && (from + to).find('.') == std::string::npos) from += ".0";
            set_fill(fmt::format("random({},{},{})", from, to, with_seed.empty() ? "0" : with_seed));
        };
        if (const auto from = field(tr("From"), tr("Lowest of {}", target_.name), low, em(4)))
            set_range(*from, high, seed);
        ImGui::SameLine();
        if (const auto to = field(tr("to"), tr("Highest of {}", target_.name), high, em(4))) set_range(low, *to, seed);
        if (next_link(tr("Other numbers")))
            set_range(low, high, std::to_string(unused_seed(std::stoul("0" + seed) + 1)));
    }

    void draw_size() const {
        const std::string usual = launch::BufferText::of(target_.inferred).size;
        const std::string cells = extent_ ? tr_count(extent_->count(), "{0} cell", "{0} cells") : "";
        const float width = available_width() - kSmall.width(tr("Size")) - em(7.5);
        if (const auto size =
                field(tr("Size"), tr("Size of {}", target_.name), is_given_ ? text_.size : "", width, usual))
            set(*size, text_.fill);
        help(
            tr("The number of cells. It can use the kernel's parameters, as in `width*height*3`. Put an x between "
               "the columns and the rows, as in `n x n`."));
        ImGui::SameLine();
        row_label(cells);
    }

    void draw_list() const {
        if (const auto typed = field(tr("Numbers"), tr("Numbers of {}", target_.name), list_to_type(text_.fill), 0))
            set_list(list_from_typed(*typed));
        note(tr("Type numbers such as `{}`, with a semicolon between rows. Any cells after the list are 0.",
                target_.scalar >= Scalar::Float ? "1, 2.5, 1/9" : "1, 20, -3"));
    }

    void draw_file() const {
        const launch::DataFiles files = state_.book.config().files;
        const launch::DataFile* data = launch::find_file(files, file_->name);
        if (data == nullptr) return;
        const std::string size = analysis::to_text(data->extent());
        if (!data->is_picture()) return note(tr("{} numbers.", size) + " " + launch::changes_made(*data));
        row_label(tr("{} pixels", size));
        const bool is_real = target_.scalar >= Scalar::Float;
        const std::string range = is_real ? tr("Each is from 0 to 1.") : tr("Each is from 0 to 255.");
        const auto offer = [&](uint32_t channels, const std::string& label, const std::string& cells) {
            if (next_pill(label, file_->channels == channels, cells + " " + range)) set_picture(file_->name, channels);
        };
        offer(1, tr("Grey"), tr("One cell for each pixel."));
        offer(3, "RGB", tr("Three cells for each pixel: red, green and blue."));
        offer(4, "RGBA", tr("Four cells for each pixel: red, green, blue and opacity."));
        if (kind_ == FillKind::Picture && data->pixels.count() > 1 &&
            next_link(tr("Halve it"), tr("A smaller picture launches sooner, and fits in a link.")))
            change([&](launch::LaunchConfig& next) {
                next.files[file_->name] = launch::picture_data(launch::halved(data->pixels));
                launch::give_picture(next, result_, target_.name, file_->name, file_->channels);
            });
        if (const std::string changes = launch::changes_made(*data); !changes.empty()) note(changes);
    }

    ExploreContext& state_;
    const launch::LaunchResult& result_;
    const Fillable& target_;
    bool is_given_;
    launch::BufferText text_;
    FillKind kind_;
    std::optional<launch::FileFill> file_;
    std::optional<Dim3> extent_;  // in the latest launch
};

}  // namespace

void draw_fill(ExploreContext& state, const launch::LaunchResult& result, const Fillable& target) {
    FillRow(state, result, target).draw();
}

std::optional<std::string> entered_text(const std::string& control, const std::string& given, float width,
                                        const std::string& inferred) {
    std::string text = given;
    const Typed typed = text_field(control, text, width, kCode, inferred);
    // As in the fields of the launch, what is typed takes the place of what was there.
    if (ImGuiInputTextState* field = ImGui::GetInputTextState(ImGui::GetItemID());
        field != nullptr && ImGui::IsItemActivated()) {
        field->SelectAll();
        field->SelectedAllMouseLock = true;
    }
    if ((!typed.entered && !typed.left) || text == given) return std::nullopt;
    return std::string(trimmed(text));
}

}  // namespace wb::ui
