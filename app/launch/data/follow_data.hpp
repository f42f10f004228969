// Gives a buffer its data, and makes the rest of the launch fit: the sizes among the parameters, the other buffers and
// the grid.
#pragma once

#include "launch/data/buffer_text.hpp"
#include "launch/launcher.hpp"

namespace wb::launch {

// In each of these `result` is the latest launch of `config`, and has a kernel.

// `fill` is a list or a table. Only the first data of a launch changes the rest, or either matrix of a product.
void give_numbers(LaunchConfig& config, const LaunchResult& result, const std::string& name, const std::string& fill);

// With no `channels`, it gets as many as the kernel reads for each pixel, which a small launch finds out.
void give_picture(LaunchConfig& config, const LaunchResult& result, const std::string& name, const std::string& file,
                  std::optional<uint32_t> channels = {});

// Where data goes if the user does not say: the first input that has none yet, or else the first.
// Empty if the kernel reads no buffer.
std::string likely_input(const LaunchConfig& config, const LaunchResult& result, bool for_picture);

}  // namespace wb::launch
