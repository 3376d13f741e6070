#pragma once

#include <cstddef>

namespace bake::detail {

/// Has the system back memory that is about to be written, in one step instead of one for each page.
/// Its contents stay as they are.
void prefault(const void* memory, std::size_t size);

}  // namespace bake::detail
