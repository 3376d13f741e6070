#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "bake/core/result.hpp"

namespace bake {

/// The contents of a file, in consecutive parts.
using FileParts = std::initializer_list<std::string_view>;

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Whether writing to `path` feeds a device, a pipe or an open descriptor ("-" is standard output).
bool is_stream(const std::string& path);

/// A complete file that waits to take the place of another. Errors do not repeat the path.
class StagedFile {
public:
    /// Creates missing folders, and follows a symbolic link. A stream gets the contents at once.
    static Result<StagedFile> write(const std::string& path, FileParts parts);

    StagedFile(StagedFile&& other) noexcept;
    StagedFile& operator=(StagedFile&&) = delete;
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    /// Readers see the old file or the new one, whenever this process dies. Nothing is forced to the disk.
    Result<void> commit();

private:
    StagedFile() = default;

    std::string target_;
    std::string temporary_;  ///< Empty if there is nothing left to commit.
};

Result<void> write_atomically(const std::string& path, FileParts parts);

/// Makes the file's time of change now. False if it cannot.
bool touch_file(const std::string& path);

/// Adds `text` in one write, so that processes may share the file. Creates it and its folders.
Result<void> append_to_file(const std::string& path, std::string_view text);

}  // namespace bake
