#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/arena.hpp"
#include "scene/authoring_types.hpp"
#include "scene/importer.hpp"
#include "scene/object_data.hpp"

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
    enum class Kind : std::uint8_t { error, warning, unknown_type, prefab_field };

    Kind kind = Kind::error;
    std::uint32_t offset = 0;
    std::string text{};  ///< The message, the type's name or the prefab's path.
};

/// One element of "gameObjects", with all that is nested in it: the unit that a later pass reads again or keeps.
struct Entry {
    const ObjectData* root = nullptr;
    Fragment* fragment = nullptr;
    std::uint32_t begin = 0;  ///< Its text in the file's current text, which may have shifted since it was read.
    std::uint32_t end = 0;
    std::uint32_t order = 0;  ///< Its index among the file's entries.
    bool is_removed = false;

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
