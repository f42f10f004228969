#include "engine/cpu/sampler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/cpu/decode/floats.hpp"

namespace wb::cpu {
namespace {

using ChannelKind = TexelFormat::Kind;

constexpr int32_t kWhole = 256;

int64_t rounded_down(double value) {
    const auto cut = static_cast<int64_t>(value);
    return cut - (static_cast<double>(cut) > value ? 1 : 0);
}

// In texels. A normalized coordinate is cut to fixed point before it is scaled, with more bits for a large texture.
double texel_position(const Texture& texture, float coordinate, uint32_t size) {
    constexpr float kFar = 1 << 30;
    const double value = std::isnan(coordinate) ? 0 : std::clamp(flush(coordinate), -kFar, kFar);
    if (!texture.normalized_coordinates) return value;
    const uint32_t longest = std::max(texture.width, texture.height);
    const double steps = longest <= 1 << 13 ? 0x1p21 : longest <= 1 << 16 ? 0x1p22 : 0x1p23;
    return static_cast<double>(rounded_down(value * steps)) / steps * size;
}

// Below zero for the border.
int64_t addressed(int64_t index, int64_t size, AddressMode mode) {
    if (index >= 0 && index < size) return index;
    if (mode == AddressMode::Border) return -1;
    if (mode == AddressMode::Clamp) return index < 0 ? 0 : size - 1;
    const int64_t period = mode == AddressMode::Wrap ? size : 2 * size, within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

Tap tap_at(const Texture& texture, int64_t column, int64_t row, int32_t weight) {
    column = addressed(column, texture.width, texture.modes[0]);
    row = addressed(row, texture.height, texture.modes[1]);
    if (column < 0 || row < 0) return {.weight = weight};
    return {static_cast<uint64_t>(row) * texture.pitch + static_cast<uint64_t>(column) * texture.format.bytes(),
            weight};
}

// The texel whose centre lies at or before the coordinate, and the weight of the next.
std::pair<int64_t, int32_t> between_texels(const Texture& texture, float coordinate, uint32_t size, AddressMode mode) {
    int64_t fixed = rounded_down(texel_position(texture, coordinate, size) * kWhole + 0.5) - kWhole / 2;
    if (mode == AddressMode::Clamp) fixed = std::clamp<int64_t>(fixed, 0, int64_t{size - 1} * kWhole);
    return {fixed >> 8, static_cast<int32_t>(fixed & (kWhole - 1))};
}

int32_t integer_in(const TexelFormat& format, uint32_t stored) {
    const uint32_t spare = format.kind == ChannelKind::Signed ? 32 - 8 * format.channel_bytes : 0;
    return static_cast<int32_t>(stored << spare) >> spare;
}

// The integer that stands for 1.0.
int32_t unit_of(ChannelKind kind, uint32_t bytes) {
    return (1 << (8 * bytes - (kind == ChannelKind::Signed ? 1 : 0))) - 1;
}

uint32_t fraction_bits(int64_t value, int32_t unit) {
    return to_bits(std::max(static_cast<float>(value) / static_cast<float>(unit), -1.0F));
}

// Integers are blended with 16 bits, whatever they have.
uint32_t blend_integers(const TexelFormat& format, const Taps& taps, const std::array<uint32_t, 4>& stored) {
    int64_t sum = 0;
    for (size_t i = 0; i < taps.size(); ++i) sum += int64_t{taps[i].weight} * integer_in(format, stored[i]);
    // A byte's sum is scaled by 257/256 if it is unsigned, and otherwise by shifts that come close to 32767/32512.
    const int64_t blended = format.channel_bytes == 2              ? (sum + kWhole / 2) >> 8
                            : format.kind == ChannelKind::Unsigned ? (sum * 257 + kWhole / 2) >> 8
                                                                   : sum + (((sum >> 4) + (sum >> 12) + 4) >> 3);
    return fraction_bits(blended, unit_of(format.kind, 2));
}

double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52); }
int exponent_of(double value) { return static_cast<int>(std::bit_cast<uint64_t>(value) >> 52 & 0x7FF) - 1023; }

// The texels are lined up with the largest, and cut off 4 bits below its last. Their weighted sum is exact, and is then
// rounded to the texel's own precision, with a tie going away from zero.
uint32_t blend_floats(bool halves, const Taps& taps, const std::array<uint32_t, 4>& stored) {
    constexpr int kGuardBits = 4;
    const int fraction = halves ? 10 : 23, lowest = halves ? -14 : -126;
    std::array<double, 4> values{};
    double plain = -0.0;
    int largest = lowest;
    for (size_t i = 0; i < taps.size(); ++i) {
        if (taps[i].weight == 0) continue;
        values[i] = halves ? half_to_double(static_cast<uint16_t>(stored[i])) : flush(from_bits<float>(stored[i]));
        plain += values[i];
        largest = std::max(largest, exponent_of(values[i]));
    }
    if (std::isnan(plain)) return halves ? 0x7FFFE000 : 0x7FFFFFFF;
    if (std::isinf(plain) || values == std::array<double, 4>{}) return to_bits(static_cast<float>(plain));
    const int last_bit = largest - fraction - kGuardBits;
    int64_t sum = 0;
    for (size_t i = 0; i < taps.size(); ++i)
        sum += taps[i].weight * static_cast<int64_t>(values[i] * power_of_two(-last_bit));
    const double exact = static_cast<double>(sum) * power_of_two(last_bit) / kWhole;
    const int step = std::max(exponent_of(exact), lowest) - fraction;
    const double steps = static_cast<double>(rounded_down(std::abs(exact) * power_of_two(-step) + 0.5));
    return to_bits(flush(static_cast<float>(std::copysign(steps * power_of_two(step), exact))));
}

}  // namespace

Tap tap_at_index(const Texture& texture, int32_t index) {
    const auto at = static_cast<uint32_t>(index);
    return {at < texture.width ? uint64_t{at} * texture.format.bytes() : Tap::kBorder, kWhole};
}

Tap nearest_tap(const Texture& texture, float x, float y) {
    return tap_at(texture, rounded_down(texel_position(texture, x, texture.width)),
                  rounded_down(texel_position(texture, y, texture.height)), kWhole);
}

Taps filter_taps(const Texture& texture, float x, float y) {
    const auto [column, right] = between_texels(texture, x, texture.width, texture.modes[0]);
    const auto [row, below] = between_texels(texture, y, texture.height, texture.modes[1]);
    const int32_t both = (right * below + kWhole / 2) / kWhole;
    return {tap_at(texture, column, row, kWhole - right - below + both), tap_at(texture, column + 1, row, right - both),
            tap_at(texture, column, row + 1, below - both), tap_at(texture, column + 1, row + 1, both)};
}

uint32_t convert_channel(const Texture& texture, uint32_t stored) {
    const TexelFormat& format = texture.format;
    if (format.channel_bytes == 4) return stored;
    if (format.kind == ChannelKind::Float)
        return to_bits(static_cast<float>(half_to_double(static_cast<uint16_t>(stored))));
    const int32_t value = integer_in(format, stored);
    return texture.normalized_values ? fraction_bits(value, unit_of(format.kind, format.channel_bytes))
                                     : to_bits(value);
}

uint32_t blend_channel(const Texture& texture, const Taps& taps, const std::array<uint32_t, 4>& stored) {
    return texture.format.kind == ChannelKind::Float ? blend_floats(texture.format.channel_bytes == 2, taps, stored)
                                                     : blend_integers(texture.format, taps, stored);
}

uint32_t stored_border(const Texture& texture, float value) {
    const TexelFormat& format = texture.format;
    if (format.channel_bytes == 4) return to_bits(value);
    if (format.kind == ChannelKind::Float) {
        const uint16_t nearest = double_to_half(value);  // but a GPU cuts it off
        return nearest - (std::abs(half_to_double(nearest)) > std::abs(value) ? 1U : 0U);
    }
    const uint32_t mask = (1U << 8 * format.channel_bytes) - 1;
    if (!texture.normalized_values) return to_bits(value) & mask;
    const double within =
        std::isnan(value) ? 0 : std::clamp(value, format.kind == ChannelKind::Signed ? -1.0F : 0.0F, 1.0F);
    // It is cut to 4 bits more than the channel has, and then rounded with a tie going towards zero.
    const double unit = unit_of(format.kind, format.channel_bytes), steps = 16 * (unit + 1);
    const double scaled = std::floor(std::abs(within) * steps) / steps * unit;
    return static_cast<uint32_t>(static_cast<int32_t>(std::copysign(std::ceil(scaled - 0.5), within))) & mask;
}

}  // namespace wb::cpu
