#pragma once

namespace bake {

/// Starts to load the cache line at `address`, which need not be valid.
inline void prefetch_line(const void* address) {
    __builtin_prefetch(address);
    // g++ takes a function that only prefetches for one without effect, and drops the calls to it.
    asm volatile("");
}

}  // namespace bake
