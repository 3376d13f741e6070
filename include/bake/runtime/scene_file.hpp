#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/result.hpp"
#include "bake/reflect/type.hpp"
#include "bake/runtime/section.hpp"

namespace bake {
namespace detail {
struct FileState;
}

/// The newest version of entity scenes that this library reads, and the one that it writes.
inline constexpr std::uint32_t format_version = 1;
/// The newest version of patches. It is written only for a patch that would be huge in version 1.
inline constexpr std::uint32_t patch_format_version = 2;

struct OpenOptions {
    /// Verify a section's checksums when it is loaded. Without this, loading an uncompressed section reads none of
    /// it, and damage can give wrong values, but still no access out of bounds.
    bool verify_checksums = true;
    /// For checksums and decompression.
    unsigned threads = 1;
};

/// An open entity scene. Opening reads only its directory. Copies share the file, and any thread may use it.
/// Errors do not repeat the path.
class SceneFile {
public:
    /// Maps the file. Replace an open file by renaming, as `bake` does: never write into it.
    static Result<SceneFile> open(const std::string& path, OpenOptions options = {});

    /// Reads `bytes` in place. They must outlive the file and its sections, which hold on to `owner` for that purpose.
    /// If they are not aligned to 16 bytes, each section is copied when it is loaded.
    static Result<SceneFile> open(std::span<const std::byte> bytes, OpenOptions options = {},
                                  std::shared_ptr<const void> owner = {});

    std::span<const std::byte> bytes() const;
    const std::string& name() const;
    bool is_compressed() const;
    bool has_names() const;
    std::uint32_t entity_count() const;

    /// The component types, by name. They have no defaults or bounds.
    std::span<const TypePtr> types() const;
    const Type* find_type(std::string_view name) const;

    /// By index. Only sections with entities exist.
    std::span<const SectionInfo> sections() const;
    const SectionInfo* find_section(std::uint32_t index) const;
    /// The section that holds the entity with this number, or null.
    const SectionInfo* section_of(std::uint64_t entity) const;

    /// The section with this SectionInfo::index. While a copy of the result lives, loading it again is free.
    Result<Section> load(std::uint32_t index) const;

    /// The path of the entity with this number; empty if names were stripped. Loads the sections on the way.
    Result<std::string> path(std::uint32_t entity) const;

    /// The sorted names of the assets that a section holds, with those of the entity prefabs that it can spawn.
    Result<std::vector<std::string>> needed_assets(std::uint32_t index) const;

    /// Verifies every checksum and checks every section, and that ids are distinct and no path is a cycle.
    /// It decompresses a few frames at a time, so it is safe to call before loading a file that you do not trust.
    Result<void> check() const;

private:
    friend struct detail::FileState;

    explicit SceneFile(std::shared_ptr<detail::FileState> state) : state_(std::move(state)) {}

    std::shared_ptr<detail::FileState> state_;
};

}  // namespace bake
