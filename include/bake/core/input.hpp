#pragma once

#include <cstdint>
#include <string>

namespace bake {

/// Something on disk that a result depends on.
struct Input {
    enum class Kind : std::uint8_t {
        file,
        missing,  ///< Looked for and not found: creating it changes the result.
        folder,   ///< Its list of names was read.
        entry,    ///< It was asked only what has that name: a file, a folder, a link or nothing.
        guid,     ///< The Unity project in the path's folder was asked which asset has the GUID in its name.
    };

    std::string path{};
    Kind kind = Kind::file;
    /// Of the very bytes or names that were read, so a later change on disk cannot be confused with them.
    std::uint64_t hash_low = 0;
    std::uint64_t hash_high = 0;

    bool operator==(const Input&) const = default;
};

}  // namespace bake
