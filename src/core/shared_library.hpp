#pragma once

#include <string>
#include <string_view>

#include "bake/core/result.hpp"

namespace bake {

/// Refuses a library that is cut short, as one is while it is being written: loading it would raise SIGBUS.
Result<void> check_library_size(std::string_view bytes);

/// The address of `symbol` in the library at `path`, or null if it has none. The library is never unloaded.
Result<void*> load_symbol(const std::string& path, const char* symbol);

}  // namespace bake
