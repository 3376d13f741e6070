#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/input.hpp"
#include "bake/core/result.hpp"
#include "core/pages.hpp"

namespace bake {

Input file_input(std::string path, std::string_view contents);

/// What reading or listing `path` would record now.
Input current_input(const std::string& path);

/// Reads files and folders, and remembers which, for depfiles, the cache and watching. Thread-safe.
class InputLog {
public:
    /// Like read_file(). A failure is recorded as a missing input.
    Result<Pages> read(const std::string& path, unsigned threads = 1);

    /// The sorted names in a folder, with '/' after those of folders. Empty if it cannot be listed.
    std::vector<std::string> list(const std::string& folder);

    void add(const Input& input);

    /// Sorted by path.
    std::vector<Input> inputs() const;

private:
    mutable std::mutex mutex_;
    std::map<std::string, Input> inputs_;
};

}  // namespace bake
