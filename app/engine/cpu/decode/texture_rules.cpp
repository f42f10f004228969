// Reads through texture objects. Each texel is fetched by an ordinary load, so that every check of memory sees it.
#include "engine/cpu/block.hpp"
#include "engine/cpu/decode/accesses.hpp"
#include "engine/cpu/sampler.hpp"
#include "text/text.hpp"

namespace wb::cpu {
namespace {

// The operands. The loads use the first two for their addresses and values; in the end each holds two channels.
enum TextureSlot : uint8_t { kFirstPair, kSecondPair, kHandle, kCoordinateX, kCoordinateY };

using Texel = std::array<uint64_t, 2>;

uint32_t channel_in(const Texel& texel, uint32_t bytes, uint32_t channel) {
    const uint32_t bit = 8 * bytes * channel;
    return static_cast<uint32_t>(texel[bit / 64] >> bit % 64 & ((uint64_t{1} << 8 * bytes) - 1));
}

void report_texture(Warp& warp, const Op& op, FaultDetail detail, uint64_t handle) {
    warp.block.worker.report({.kind = FaultKind::Texture,
                              .detail = detail,
                              .actor = {warp.thread(first_lane(warp.active)), warp.line_at(op)},
                              .offset = static_cast<int64_t>(handle),
                              .count = static_cast<uint64_t>(std::popcount(warp.active))});
}

// One tap of each active lane. The lanes on the border read nothing.
void load_texels(Warp& warp, const Op& op, const Texture& texture, const Lanes<Tap>& taps, Lanes<Texel>& texels) {
    const TexelFormat& format = texture.format;
    const uint32_t all = warp.active, size = std::min<uint32_t>(format.bytes(), sizeof(uint64_t));
    Texel border{};
    for (uint32_t channel = 0, bit = 0; channel < format.channels; ++channel, bit += 8 * format.channel_bytes)
        border[bit / 64] |= uint64_t{texture.border[channel]} << bit % 64;
    texels.fill(border);
    warp.active &=
        lanes_where([&](unsigned lane) { return taps[lane].weight != 0 && taps[lane].offset != Tap::kBorder; });
    const Handler load = access_handler(Access::Read, warp.block.run.program.options.simd, Pointer::Generic, size, 1);
    for (uint32_t part = 0; warp.active != 0 && part * size < format.bytes(); ++part) {
        Lanes<uint64_t> addresses;
        for (unsigned lane = 0; lane < kWarpSize; ++lane)
            addresses[lane] = texture.address + taps[lane].offset + uint64_t{part} * size;
        warp.out(op.slot[kFirstPair], addresses);
        load(warp, op);
        for_lanes(warp.active, [&](unsigned lane) {
            texels[lane][part] = size == sizeof(uint64_t) ? warp.in<uint64_t>(op.slot[kSecondPair])[lane]
                                                          : warp.in<uint32_t>(op.slot[kSecondPair])[lane];
        });
    }
    warp.active = all;
}

using ChannelPairs = std::array<Lanes<uint64_t>, 2>;

template <bool ByIndex>
void sample(Warp& warp, const Op& op, const Texture& texture, ChannelPairs& result) {
    const uint32_t *across = warp.in<uint32_t>(op.slot[kCoordinateX]), *down = warp.in<uint32_t>(op.slot[kCoordinateY]);
    const auto for_channels = [&](auto value_of) {
        for (uint32_t channel = 0; channel < texture.format.channels; ++channel)
            for_lanes(warp.active, [&](unsigned lane) {
                result[channel / 2][lane] |= uint64_t{value_of(lane, channel)} << channel % 2 * 32;
            });
    };
    const uint32_t bytes = texture.format.channel_bytes;
    Lanes<Tap> taps;
    std::array<Lanes<Texel>, 4> texels;
    warp.block.worker.steps += kWarpSize;
    if (ByIndex || !texture.filters) {
        for_lanes(warp.active, [&](unsigned lane) {
            taps[lane] = ByIndex ? tap_at_index(texture, from_bits<int32_t>(across[lane]))
                                 : nearest_tap(texture, from_bits<float>(across[lane]), from_bits<float>(down[lane]));
        });
        load_texels(warp, op, texture, taps, texels[0]);
        return for_channels([&](unsigned lane, uint32_t channel) {
            return convert_channel(texture, channel_in(texels[0][lane], bytes, channel));
        });
    }
    Lanes<Taps> corners;
    for_lanes(warp.active, [&](unsigned lane) {
        corners[lane] = filter_taps(texture, from_bits<float>(across[lane]), from_bits<float>(down[lane]));
    });
    for (size_t corner = 0; corner < texels.size(); ++corner) {
        for (unsigned lane = 0; lane < kWarpSize; ++lane) taps[lane] = corners[lane][corner];
        load_texels(warp, op, texture, taps, texels[corner]);
    }
    for_channels([&](unsigned lane, uint32_t channel) {
        std::array<uint32_t, 4> stored{};
        for (size_t corner = 0; corner < stored.size(); ++corner)
            stored[corner] = channel_in(texels[corner][lane], bytes, channel);
        return blend_channel(texture, corners[lane], stored);
    });
}

// Lanes may read different textures. A read that finds none, or none of its kind, gives zeros.
template <bool ByIndex, bool WantsFloats>
void read_texture(Warp& warp, const Op& op) {
    const std::map<uint64_t, Texture>& textures = warp.block.run.launch.textures;
    const uint64_t* handles = warp.in<uint64_t>(op.slot[kHandle]);
    const uint32_t all = warp.active;
    ChannelPairs result{};
    for (uint32_t rest = all; rest != 0; rest &= ~warp.active) {
        const uint64_t handle = handles[first_lane(rest)];
        warp.active = rest & lanes_where([&](unsigned lane) { return handles[lane] == handle; });
        const auto found = textures.find(handle);
        if (found == textures.end()) {
            report_texture(warp, op, FaultDetail::NoTexture, handle);
        } else if (const Texture& texture = found->second; texture.linear_memory != ByIndex) {
            report_texture(warp, op, ByIndex ? FaultDetail::NeedsArray : FaultDetail::NeedsFetch, handle);
        } else {
            // Channels of 32 bits pass unchanged, so a program may well store one type in them and read another.
            if (texture.gives_floats() != WantsFloats && texture.format.channel_bytes < 4)
                report_texture(warp, op, WantsFloats ? FaultDetail::TexelsAreIntegers : FaultDetail::TexelsAreFloats,
                               handle);
            sample<ByIndex>(warp, op, texture, result);
        }
    }
    warp.active = all;
    warp.out(op.slot[kFirstPair], result[0]);
    warp.out(op.slot[kSecondPair], result[1]);
}

uint32_t upper_channel(uint64_t pair) { return static_cast<uint32_t>(pair >> 32); }

void texture_rule(Decoder& d) {
    if (!d.linker.program.module->resident)
        throw Unsupported(tr("Warpbook reads textures only in a whole program, whose host code creates them."),
                          d.instruction().line);
    const int dimensions = d.take_one({"1d", "2d"}) + 1;
    const bool by_index = d.type(1) == kS32, floats = d.type() == kF32;
    if (dimensions == 0 || !d.take("v4") || d.type().bytes != 4 || (by_index && dimensions != 1) ||
        d.instruction().operands.size() != 3)
        d.refuse();
    const std::vector<ptx::Operand>&targets = d.operand(0).items, &coordinates = d.operand(2).items;
    if (targets.size() != 4 || std::ssize(coordinates) != dimensions) d.refuse();

    d.linker.program.reads_textures = true;
    Op op = access_op(d, d.operand(1), Pointer::Generic, {});
    op.run = by_index ? (floats ? read_texture<true, true> : read_texture<true, false>)
                      : (floats ? read_texture<false, true> : read_texture<false, false>);
    op.aux = 1;
    op.slot[kHandle] = op.slot[0];
    op.slot[kCoordinateX] = d.read(coordinates[0], d.type(1));
    op.slot[kCoordinateY] = dimensions == 2 ? d.read(coordinates[1], d.type(1)) : d.constant(0);
    op.slot[kFirstPair] = d.temporary(true);
    op.slot[kSecondPair] = d.temporary(true);
    d.emit(op);
    for (size_t i = 0; i < targets.size(); ++i) {
        if (!d.uses.is_used(targets[i])) continue;
        d.write(targets[i], i % 2 == 0 ? d.narrow(op.slot[i / 2]) : d.cold<upper_channel>(op.slot[i / 2]), d.type());
    }
}

}  // namespace

const Rules& texture_rules() {
    static const Rules rules = {{"tex", texture_rule}};
    return rules;
}

}  // namespace wb::cpu
