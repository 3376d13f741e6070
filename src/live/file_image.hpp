#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <utility>

#include "bake/runtime/patch.hpp"
#include "core/pages.hpp"
#include "encode/encoder.hpp"
#include "format/directory.hpp"

namespace bake::runtime {

/// Whether the change leaves every byte of a file where it is: no entity moves, and no string, list, reference or
/// length changes.
bool is_in_place(const EntityChange& change, const OutputEntity& before);

/// Writes a change for which is_in_place() holds over the component's value or elements.
void overwrite(const ComponentChange& change, std::byte* values);

/// The bytes of a file that encode_scene() made, with changes in place while that is possible.
class FileImage {
public:
    explicit FileImage(Pages bytes) : bytes_(std::move(bytes)), directory_(read_directory(bytes_.bytes())) {}

    /// For an uncompressed file and a change for which is_in_place() holds.
    void write(const EntityChange& change, const OutputEntity& entity);

    /// Brings the bounds and the checksums up to date.
    std::span<const std::byte> seal(unsigned threads);

private:
    const ArchetypeEntry& archetype_of(const SectionEntry& section, const OutputEntity& entity) const;

    Pages bytes_;
    Directory directory_;
    std::set<std::pair<SectionEntry*, std::size_t>> changed_frames_;
    std::set<SectionEntry*> moved_sections_;
};

}  // namespace bake::runtime
