#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "bake/core/result.hpp"

namespace bake::os {

struct MappedFile {
    std::span<const std::byte> bytes;
    std::shared_ptr<const void> owner;
};

/// Maps a file of any size for reading. What cannot be mapped, such as a pipe, is read.
Result<MappedFile> map_file(const std::string& path);

}  // namespace bake::os
