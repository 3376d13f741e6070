#pragma once

#include <cstdint>

namespace bake {

/// What an entity needs its transform for. Requests add up, and decide which transform components it gets.
enum class TransformUsage : std::uint8_t {
    none = 0,
    renderable = 1,
    dynamic = 2,
    world_space = 4,
    non_uniform_scale = 8,
    manual_override = 16,
};

constexpr TransformUsage operator|(TransformUsage a, TransformUsage b) {
    return static_cast<TransformUsage>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr bool has_any(TransformUsage usage, TransformUsage flags) {
    return (static_cast<unsigned>(usage) & static_cast<unsigned>(flags)) != 0;
}

}  // namespace bake
