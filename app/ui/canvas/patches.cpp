#include "ui/canvas/patches.hpp"

namespace wb::ui {

using picture::Ruler;

namespace {

// The desktop's ImGui overrides a texture's own filter. The browser's is older: it neither does that nor has these
// calls.
void sample_sharply(ImDrawList& list, const auto& io, bool sharply) {
    if constexpr (requires { io.DrawCallback_SetSamplerNearest; }) {
        const ImDrawCallback call = sharply ? io.DrawCallback_SetSamplerNearest : io.DrawCallback_SetSamplerLinear;
        if (call != nullptr) list.AddCallback(call, nullptr);
    }
}

}  // namespace

void Patches::clear() {
    for (const auto& [key, uploaded] : uploaded_) backend_.drop_texture(uploaded.texture);
    uploaded_.clear();
}

const Patches::Uploaded& Patches::patch(const picture::Section& section, picture::PatchKey key) {
    constexpr size_t kMaxKept = 256;
    if (const auto known = uploaded_.find({&section, key}); known != uploaded_.end()) return known->second;
    if (uploaded_.size() == kMaxKept) clear();
    picture::Patch made = picture::rasterise(section, key, theme());
    return uploaded_[{&section, key}] = {backend_.make_texture(made.texels, picture::kPatchTexels),
                                         std::move(made.lonely)};
}

void Patches::draw(const picture::Projection& p, picture::SceneRenderer& renderer) {
    const uint32_t level = p.level();
    const double span = std::ldexp(picture::kPatchTexels, static_cast<int>(level));
    const auto patches_along = [&](const Ruler& cells, picture::Length length) {
        return Ruler{.origin = cells.origin,
                     .pitch = span * cells.cell,
                     .tiles = static_cast<uint32_t>(std::ceil(length.cells / span))};
    };
    const Ruler x = patches_along(p.x, p.section.tiling.width()), y = patches_along(p.y, p.section.tiling.height());
    const Ruler::Range columns = x.tiles_between(p.view.x, p.view.right()),
                       rows = y.tiles_between(p.view.y, p.view.bottom());
    std::vector<uint64_t> lonely;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    sample_sharply(list, ImGui::GetPlatformIO(), true);
    for (uint32_t row = rows.first; row < rows.last; ++row)
        for (uint32_t column = columns.first; column < columns.last; ++column) {
            const Uploaded& shown = patch(p.section, {level, column, row});
            const auto [box, part] =
                p.crop(picture::Box::between({x.at(column, 0), y.at(row, 0)}, {x.at(column + 1, 0), y.at(row + 1, 0)}));
            list.AddImage(shown.texture, on_screen(box).Min, on_screen(box).Max, on_screen(part).Min,
                          on_screen(part).Max);
            lonely.insert(lonely.end(), shown.lonely.begin(), shown.lonely.end());
        }
    sample_sharply(list, ImGui::GetPlatformIO(), false);
    for (const uint64_t item : lonely) renderer.ring(p.box(item).centre(), theme().problem);
}

}  // namespace wb::ui
