#include "view/image_shape.hpp"

#include "launch/data/buffer_text.hpp"
#include "launch/data/roles.hpp"

namespace wb::view {
namespace {

// If a picture fills that argument.
std::optional<ImageShape> shape_of_fill(const launch::LaunchResult& result, size_t argument) {
    const auto* spec = std::get_if<BufferSpec>(&result.launch.arguments[argument]);
    const auto fill = launch::FileFill::in_argument(result.arguments[argument]);
    if (spec == nullptr || !fill || fill->channels == 0 || spec->extent.z != 1 || spec->extent.x % fill->channels != 0)
        return std::nullopt;
    return ImageShape{spec->extent.x / fill->channels, spec->extent.y, fill->channels, true};
}

// The sizes that the parameters of that role have.
std::vector<uint32_t> sides_named(const launch::LaunchResult& result, size_t count, launch::Role role) {
    std::vector<uint32_t> sides;
    for (size_t i = 0; i < count; ++i) {
        const signature::Parameter& p = result.kernel->parameters[i];
        const auto* bytes = std::get_if<Bytes>(&result.launch.arguments[i]);
        if (bytes != nullptr && p.form == signature::Parameter::Form::Number && p.scalar < Scalar::Float &&
            bytes->size() >= sizeof(uint32_t) && launch::role_of(p.name) == role)
            sides.push_back(read_as<uint32_t>(bytes->data()));
    }
    return sides;
}

// A buffer with rows of its own must have the image's rows.
std::optional<ImageShape> fitted_to(const BufferSpec& buffer, ImageShape image) {
    const uint64_t pixels = uint64_t{image.width} * image.height;
    if (pixels == 0 || buffer.extent.count() % pixels != 0 || buffer.extent.z != 1) return std::nullopt;
    const uint64_t channels = buffer.extent.count() / pixels;
    if (channels != 1 && channels != 3 && channels != 4) return std::nullopt;
    if (buffer.extent.y != 1 && buffer.extent.y != image.height) return std::nullopt;
    image.channels = static_cast<uint32_t>(channels);
    return image;
}

}  // namespace

std::optional<ImageShape> image_shape(const launch::LaunchResult& result, const BufferSpec& buffer) {
    if (result.kernel == nullptr) return std::nullopt;
    const std::vector<signature::Parameter>& parameters = result.kernel->parameters;
    const size_t count = std::min({parameters.size(), result.arguments.size(), result.launch.arguments.size()});
    std::vector<ImageShape> likely;
    uint32_t cells_each = 1;
    for (size_t i = 0; i < count; ++i) {
        const std::optional<ImageShape> filled = shape_of_fill(result, i);
        if (parameters[i].name == buffer.name && filled) return filled;
        if (parameters[i].name == buffer.name) cells_each = parameters[i].cells_each;
        if (filled) likely.insert(likely.end(), {*filled, {filled->height, filled->width, 1, true}});
    }
    for (const uint32_t width : sides_named(result, count, launch::Role::Width))
        for (const uint32_t height : sides_named(result, count, launch::Role::Height))
            if (width > 1 && height > 1) likely.push_back({width, height});
    for (const ImageShape& image : likely)
        if (const std::optional<ImageShape> fitted = fitted_to(buffer, image)) return fitted;

    const Dim3 extent = buffer.extent;
    if (extent.rank() == 3 && (extent.x == 3 || extent.x == 4) && size_of(buffer.type) == 1)
        return ImageShape{extent.y, extent.z, extent.x};
    if (extent.rank() != 2) return std::nullopt;
    const uint32_t channels = (cells_each == 3 || cells_each == 4) && extent.x % cells_each == 0 ? cells_each : 1;
    return ImageShape{extent.x / channels, extent.y, channels};
}

}  // namespace wb::view
