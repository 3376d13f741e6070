#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/arena.hpp"
#include "scene/read/authoring_types.hpp"
#include "scene/read/importer.hpp"
#include "scene/read/object_data.hpp"

namespace bake::scene {

class SourceFile;

/// All that reading depends on besides the text.
struct ReadContext {
    AuthoringTypes types;
    std::map<std::string, std::string> settings;
    std::vector<std::unique_ptr<Importer>> importers;

    const Importer* importer_for(const std::string& path) const;
    std::function<const Type*(std::string_view)> type_finder() const;
    /// Ignores the case of `key`.
    const std::string* setting(std::string_view key) const;
};

/// Something that reading came across, which matters beyond its object.
struct Finding {
    enum class Kind : std::uint8_t { error, warning, unknown_type, prefab_field, absent_prefab_field };

    Kind kind = Kind::error;
    std::uint32_t offset = 0;
    std::string text{};  ///< The message, the type's name or the prefab's path.

    bool names_prefab() const { return kind >= Kind::prefab_field; }
};

/// One element of "gameObjects", with all that is nested in it: the unit that a later pass reads again or keeps.
struct Entry {
    explicit Entry(const ObjectData& object)
        : root(&object),
          begin(object.offset),
          end(object.end),
          read_end(object.end),
          tree_size(object.tree_size),
          tree_features(object.tree_features) {}

    const ObjectData* root;
    Fragment* fragment = nullptr;
    std::uint32_t begin;  ///< Its text in the file's current text, which may have shifted since it was read.
    std::uint32_t end;
    std::uint32_t order = 0;  ///< Its index among the file's entries.
    // Copies of the root's, since a trip to it is a cache miss.
    std::uint32_t read_end;
    std::uint32_t tree_size;
    std::uint8_t tree_features;
    bool is_removed = false;

    std::uint32_t read_begin() const { return read_end - (end - begin); }
    void move_to(std::size_t offset, std::size_t index) {
        end = static_cast<std::uint32_t>(offset) + (end - begin);
        begin = static_cast<std::uint32_t>(offset);
        order = static_cast<std::uint32_t>(index);
    }
    std::span<const Finding> findings() const;
};

/// What one reading of a text produced.
struct Fragment {
    const SourceFile* file = nullptr;
    std::vector<Entry> entries;     ///< By offset.
    std::vector<Finding> findings;  ///< By offset.
    std::vector<Arena> object_memory;
    std::vector<Arena> string_memory;  ///< Strings and lists, which baked components share.
    Pages own_text;                    ///< Of an edit that is not yet part of the file's text.
    std::size_t live_entries = 0;

    /// The entry whose text held `offset` when it was read, or null.
    const Entry* entry_at(std::uint32_t offset) const;
};

}  // namespace bake::scene
