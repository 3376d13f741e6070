#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "live/islands.hpp"

namespace bake::live {

/// What a pass must bake.
struct Selection {
    std::vector<const scene::Entry*> entries;  ///< In file order.
    bool has_entity_prefabs = false;
    bool is_everything = false;
};

/// Knows which entries have changed since the last good pass, and which others that affects.
class ChangeTracker {
public:
    explicit ChangeTracker(const scene::AuthoringTypes& types) : types_(types) {}

    void apply(const scene::SourceFile::Changes& changes);
    void mark(const scene::Entry* entry) { changed_.insert(entry); }
    void mark_entity_prefabs() { changed_keys_.push_back(entity_prefab_key); }
    void mark_everything() { is_everything_changed_ = true; }

    /// Loads into `graph` every prefab that the scene uses, and marks the users of those that have changed.
    /// Gives the prefabs that differ from last time, themselves or through one that they use.
    std::set<const scene::PrefabFile*> refresh(scene::PrefabGraph& graph);

    // These need refresh() first.
    Selection select(const scene::SourceFile& file) const;
    /// All the entries that `references` could lead to.
    std::vector<const scene::Entry*> around(std::span<const std::string_view> references) const;

    /// After a good pass.
    void clear();

private:
    std::set<const scene::PrefabFile*> find_changed_prefabs(const scene::PrefabGraph& graph);

    const scene::AuthoringTypes& types_;
    Islands islands_;
    EntrySet changed_;
    EntrySet unkeyed_;
    std::vector<std::uint64_t> changed_keys_;
    bool is_everything_changed_ = true;
    std::size_t entry_count_ = 0;
    std::map<std::string, EntrySet> prefab_users_;  ///< Direct users, by the path that they write.
    /// By path. Holding them keeps the places in earlier messages valid, too.
    std::map<std::string, std::shared_ptr<const scene::SourceFile>> prefab_sources_;
};

}  // namespace bake::live
