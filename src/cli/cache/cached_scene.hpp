#pragma once

#include <map>
#include <optional>
#include <string>

#include "bake/core/diagnostic.hpp"
#include "core/hash.hpp"

namespace bake::cli {

/// A scene as the cache sees it: its inputs have "portable" paths, from its folder, which hold in any checkout.
class CachedScene {
public:
    /// `contents` stands in for the file's.
    CachedScene(std::string path, const std::optional<std::string>& contents);

    const std::string& path() const { return path_; }
    const std::optional<Hash128>& contents_hash() const { return contents_hash_; }

    /// A relative spelling. An input that has an absolute path even so was named by one, and stays absolute.
    const std::string& path_to_bake() const { return path_to_bake_; }

    /// For an input of a bake of path_to_bake().
    std::string portable(const std::string& input) const;
    /// The spelling that a bake of path() would give.
    std::string local(const std::string& portable) const;

private:
    std::string path_;
    std::string path_to_bake_;
    std::optional<Hash128> contents_hash_;
    mutable std::map<std::size_t, std::string> folders_above_;
};

/// Replaces paths: as the file of a diagnostic, and as "path:line" in its message.
void respell(Diagnostics& diagnostics, const std::map<std::string, std::string>& new_paths);

}  // namespace bake::cli
