#pragma once

#include <cstddef>
#include <cstdint>

namespace bake {

/// Starts to load the cache line at `address`, which need not be valid.
inline void prefetch_line(const void* address) {
    __builtin_prefetch(address);
    // g++ takes a function that only prefetches for one without effect, and drops the calls to it.
    asm volatile("");
}

inline void prefetch_lines(const void* address, std::size_t count) {
    constexpr std::size_t line_size = 64;
    // As a number, since the address may be null.
    const auto start = reinterpret_cast<std::uintptr_t>(address);
    for (std::size_t line = 0; line < count; ++line)
        prefetch_line(reinterpret_cast<const void*>(start + line * line_size));
}

}  // namespace bake
