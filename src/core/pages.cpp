#include "core/pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <new>

namespace bake {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::align_val_t line_alignment{64};

// AddressSanitizer checks bounds only on the heap.
#if defined(__SANITIZE_ADDRESS__)
constexpr std::size_t smallest_mapping = SIZE_MAX;
#else
constexpr std::size_t smallest_mapping = huge_page / 2;
#endif

}  // namespace

Pages::Pages(std::size_t size) : size_(size) {
    if (size == 0) return;
    if (size < smallest_mapping) {
        data_ = static_cast<std::byte*>(::operator new(size, line_alignment));
        std::memset(data_, 0, size);
        return;
    }
    if (size > SIZE_MAX / 2) throw std::bad_alloc();
    mapped_ = (size + huge_page - 1) / huge_page * huge_page;
    void* mapping = mmap(nullptr, mapped_ + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    const std::size_t lead = (huge_page - reinterpret_cast<std::uintptr_t>(mapping) % huge_page) % huge_page;
    data_ = static_cast<std::byte*>(mapping) + lead;
    if (lead != 0) munmap(mapping, lead);
    munmap(data_ + mapped_, huge_page - lead);
#ifdef MADV_HUGEPAGE
    madvise(data_, mapped_, MADV_HUGEPAGE);
#endif
}

Pages::~Pages() {
    if (mapped_ != 0) {
        munmap(data_, mapped_);
    } else {
        ::operator delete(data_, line_alignment);
    }
}

}  // namespace bake
