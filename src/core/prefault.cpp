#include "bake/core/detail/prefault.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace bake::detail {

void prefault([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
    constexpr std::uintptr_t page = 4096;
    if (size < 2 * page) return;
    const auto start = reinterpret_cast<std::uintptr_t>(memory);
    // Only a hint: an older kernel, or one with larger pages, refuses it.
    madvise(reinterpret_cast<void*>(start - start % page), size + start % page, MADV_POPULATE_WRITE);
#endif
}

}  // namespace bake::detail
