#include "core/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace bake {

std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}

std::uint64_t hash_xxh64(std::string_view text) {
    return XXH64(text.data(), text.size(), 0);
}

Hash128 hash_wide(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

}  // namespace bake
