#include "engine/gpu/worker/relocation.hpp"

namespace wb::gpu {

Relocation::Relocation(const Launch& launch, uint64_t first_buffer, uint32_t spacing_shift) : specs_(launch.buffers()) {
    for (uint64_t i = 0; i < specs_.size(); ++i) {
        if (specs_[i].address == 0) continue;
        const uint64_t on_device = first_buffer + (i << spacing_shift);
        there_.push_back({specs_[i].address, on_device, specs_[i].bytes()});
        back_.push_back({on_device, specs_[i].address, specs_[i].bytes()});
    }
}

void Relocation::apply(std::span<const Move> moves, Bytes& bytes) {
    for (size_t at = 0; !moves.empty() && at + sizeof(uint64_t) <= bytes.size(); at += sizeof(uint64_t)) {
        const auto word = read_as<uint64_t>(&bytes[at]);
        const auto move = std::ranges::find_if(moves, [&](const Move& m) { return word - m.from <= m.bytes; });
        if (move != moves.end()) write_as(&bytes[at], word - move->from + move->to);
    }
}

void Relocation::to_device(Launch& launch) const {
    for (auto& [name, bytes] : launch.symbols) apply(there_, bytes);
    for (Argument& argument : launch.arguments) {
        if (auto* bytes = std::get_if<Bytes>(&argument)) {
            apply(there_, *bytes);
        } else if (auto& spec = std::get<BufferSpec>(argument); spec.contents) {
            Bytes moved = *spec.contents;
            apply(there_, moved);
            spec.contents = std::make_shared<const Bytes>(std::move(moved));
        }
    }
}

void Relocation::from_device(Trace& trace) const {
    for (size_t i = 0; i < trace.buffers.size(); ++i) {
        apply(back_, trace.buffers[i].bytes);
        trace.buffers[i].spec = specs_[i];
    }
}

}  // namespace wb::gpu
