#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "scene/link/link_state.hpp"

namespace bake::scene {

/// Entries of a scene file, linked: prefabs expanded, parents and references resolved, stable ids assigned.
/// Entity and prefab fields hold stable ids. It points into the files that it was made from.
class Scene {
public:
    /// `entries` are in file order, and need no other entry. `objects_elsewhere` counts towards the limit.
    Scene(const SourceFile& file, std::span<const Entry* const> entries, PrefabGraph& graph, unsigned threads,
          std::uint64_t objects_elsewhere = 0);

    /// Nothing may be baked if one is an error, or if the graph has errors.
    const std::vector<Message>& messages() const { return messages_; }
    /// Those that arose inside a prefab, once for all its instances.
    const std::map<const PrefabFile*, std::vector<Message>>& prefab_messages() const { return prefab_messages_; }
    bool has_errors() const { return has_errors_; }

    bool had_absent_objects() const { return had_absent_objects_; }

    const Hierarchy& hierarchy() const { return hierarchy_; }
    const Object& operator[](std::uint32_t index) const { return hierarchy_.objects[index]; }
    std::uint32_t size() const { return hierarchy_.size(); }

    /// By stable id; no_object if there is none. Thread-safe.
    std::uint32_t find(std::uint64_t id) const;

    /// The index of the root of the entry at `position`, or no_object if it is absent.
    std::uint32_t entry_root(std::size_t position) const { return hierarchy_.now_at(entry_starts_[position]); }

    /// Frees the objects, but not the strings and lists that baked components may share.
    void release_objects() { hierarchy_ = {}; }

private:
    std::vector<Message> link(LinkState& state);
    void link_template(const PrefabFile& file, const AuthoringTypes& types, const PrefabGraph& graph);

    Hierarchy hierarchy_;
    std::vector<Arena> memory_;
    std::map<const PrefabFile*, std::unique_ptr<Template>> templates_;
    std::vector<std::uint32_t> entry_starts_;
    std::vector<Message> messages_;
    std::map<const PrefabFile*, std::vector<Message>> prefab_messages_;
    bool has_errors_ = false;
    bool had_absent_objects_ = false;
    mutable std::once_flag indexed_;
    mutable FlatMap<std::uint32_t> by_id_;
};

}  // namespace bake::scene
