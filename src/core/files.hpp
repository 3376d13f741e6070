#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bake/core/result.hpp"
#include "core/pages.hpp"

namespace bake {

inline constexpr std::size_t max_input_size = std::size_t{2} << 30U;
/// This many zero bytes follow the contents that read_file() and padded_copy() return, so scanners may read ahead.
inline constexpr std::size_t read_padding = 64;

/// Reads a whole file or pipe of at most 2 GiB. Inputs are never mapped: truncating a mapped file raises SIGBUS.
/// The error does not repeat the path.
Result<Pages> read_file(const std::string& path, unsigned threads = 1);

Result<Pages> read_standard_input();

Pages padded_copy(std::string_view bytes);

/// `path` as written in `holder`, made relative to where `holder` is relative to. Backslashes count as slashes.
std::string resolve_path(const std::string& holder, std::string_view path);

/// One spelling for all the paths that name a file, whether it exists or not.
std::string canonical_path(const std::string& path);

}  // namespace bake
