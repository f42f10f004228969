// What passes between the GPU engine and its worker. An empty question asks for the Device; any other is a LaunchJob.
#pragma once

#include "engine/gpu/engine.hpp"
#include "trace/serialize.hpp"

namespace wb::gpu {
template <class Archive>
void serialize(Archive& a, Device& d) {
    a(d.name, d.why_not, d.multiprocessors, d.driver);
}
template <class Archive>
void serialize(Archive& a, LaunchJob& j) {
    a(j.ptx, j.file_name, j.kernel, j.launch, j.time_unguarded);
}
template <class Archive>
void serialize(Archive& a, JobResult& r) {
    a(r.error, r.trace, r.recorded_ms, r.unguarded_ms);
}
}  // namespace wb::gpu
