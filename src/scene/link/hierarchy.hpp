#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/flat_map.hpp"
#include "core/hash.hpp"
#include "scene/read/fragment.hpp"

namespace bake::scene {

inline constexpr std::uint32_t no_object = UINT32_MAX;

struct Hierarchy;

struct Instance {
    const Hierarchy* prefab;
    std::uint32_t first;  ///< Its root's index before any rearranging.
    bool is_entity_prefab;
    Place place;
};

/// A GameObject in its place in the tree.
struct Object {
    const ObjectData* data;
    std::uint64_t name_hash;
    std::uint64_t id;
    const Instance* instance;  ///< The outermost one that it came from, or null.
    std::uint32_t parent;
    std::uint32_t end;     ///< Its descendants stand between it and this index.
    std::uint32_t source;  ///< Its index in the instance's prefab.
    bool is_absent;
    bool is_attached;  ///< By "parent".

    void set_data(const ObjectData& source_data) {
        data = &source_data;
        name_hash = hash_text(data->name);
    }
};

/// The objects of one file with its prefabs expanded, depth first.
struct Hierarchy {
    PageArray<Object> objects;
    /// Entity prefabs start here.
    std::uint32_t scene_size = 0;
    /// Where each object went, by its index before any rearranging. Empty if none moved.
    std::vector<std::uint32_t> moved;
    FlatMap<std::uint32_t> ids;  ///< By the hash of an "id", its object's index before any rearranging.
    std::vector<const Mention*> id_texts;

    std::uint32_t size() const { return static_cast<std::uint32_t>(objects.size()); }
    std::uint32_t now_at(std::uint32_t first_index) const { return moved.empty() ? first_index : moved[first_index]; }

    /// The object at `first` and its later siblings, up to the index `end`.
    std::vector<std::uint32_t> siblings(std::uint32_t first, std::uint32_t end) const;

    /// For a loop over the objects: starts to load the data and the components of one a little after `index`.
    void prefetch_data(std::size_t index, std::size_t lines) const {
        constexpr std::size_t look_ahead = 12;
        if (index + look_ahead < objects.size()) prefetch_lines(objects[index + look_ahead].data, lines);
    }

    /// Whether an override has removed it, or an object that it is nested in.
    bool is_removed(std::uint32_t index) const;

    /// For messages: shortened at the front if it is very deep.
    std::string path(std::uint32_t index) const;

    /// The instances that the object is inside of, innermost first.
    std::vector<Mark> chain(std::uint32_t index) const;

    /// Puts the objects in depth-first order by their `parent`, which must have no cycle.
    void arrange();

    /// Tells whether there were any.
    bool drop_absent();
};

/// For each object, its first child and its next sibling. Nested children come before attached ones.
struct ChildLists {
    explicit ChildLists(const Hierarchy& hierarchy);

    std::uint32_t first_root = no_object;
    std::vector<std::uint32_t> first_child;
    std::vector<std::uint32_t> next_sibling;
};

}  // namespace bake::scene
