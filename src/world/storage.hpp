#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "bake/core/pose.hpp"
#include "bake/reflect/usage.hpp"
#include "bake/reflect/values.hpp"
#include "world/archetype.hpp"

namespace bake::world {

inline constexpr std::uint32_t no_owner = UINT32_MAX;

/// What only an entity that a baker or system created has.
struct Extra {
    Pose local;
    Pose world;
    std::uint32_t owner = no_owner;  ///< The index of the object that it, or its owner, was created for.
    std::uint32_t index = 0;         ///< In its tree.
    bool has_own_section = false;
    bool is_attached = false;
};

/// One entity. Its archetype says which of `values` is which. The values themselves never move, so a change of
/// archetype copies a few addresses and no component; the writer lays them out in columns, once.
struct Row : Entity {
    const Archetype* archetype;
    void** values;  ///< For a buffer, the address of its first element, after their count.
    Row* parent;    ///< Or owner.
    Extra* extra;
    String name;  ///< Or key.
    std::uint32_t tree;
    std::uint32_t section;
    std::uint32_t output_index;
    std::uint8_t requests;  ///< Usage flags, and `requested`.
    TransformUsage usage;
    bool is_inactive : 1;
    bool is_static : 1;
    bool has_moving_ancestor : 1;
    bool is_unused : 1;  ///< Left out unless something that is kept refers to it.
    bool is_destroyed : 1;
    bool is_kept : 1;

    static constexpr std::uint8_t requested = 0x80;
    static std::uint8_t request(TransformUsage usage) { return static_cast<std::uint8_t>(usage) | requested; }

    std::uint64_t id() const { return bits; }

    void* find(TypeId type) const {
        const std::size_t slot = archetype->slot(type);
        return slot == Archetype::no_slot ? nullptr : values[slot];
    }

    Row* live_parent() const {
        Row* above = parent;
        while (above != nullptr && above->is_destroyed) above = above->parent;
        return above;
    }

    /// An additional entity follows its owner unless it has a section of its own.
    std::uint32_t resolved_section() const {
        const Row* row = this;
        while (row->extra != nullptr && !row->extra->has_own_section && row->parent != nullptr) row = row->parent;
        return row->section;
    }

    void set_section(std::uint32_t index) {
        section = index;
        if (extra != nullptr) extra->has_own_section = true;
    }

    /// For messages: shortened at the front if it is very deep.
    std::string path() const;
};

/// A root object, its descendants, and the entities that were created for them.
struct Tree {
    std::uint32_t first = 0;  ///< Its objects' indices.
    std::uint32_t end = 0;
    std::uint64_t mask = 0;  ///< Of every type that any of its entities has had.
    std::vector<Row*> extras{};
    bool is_entity_prefab = false;

    std::size_t size() const { return end - first + extras.size(); }
};

/// Consecutive trees that one thread takes at a time.
struct Block {
    std::uint32_t first_tree = 0;
    std::uint32_t end_tree = 0;
};

/// All the entities of one pass, in scene order.
class Storage {
public:
    Archetypes archetypes;
    PageArray<Row> rows;  ///< By object index.
    PageArray<Pose> poses;
    std::vector<Tree> trees;
    std::vector<Block> blocks;

    Row& row(const Tree& tree, std::size_t index) const {
        const std::size_t objects = tree.end - tree.first;
        return index < objects ? rows[tree.first + index] : *tree.extras[index - objects];
    }

    /// Its own object, or the one that it was created for; no_owner if there is none.
    std::uint32_t object_of(const Row& row) const {
        return row.extra != nullptr ? row.extra->owner : static_cast<std::uint32_t>(&row - rows.data());
    }
    std::uint32_t index_in_tree(const Row& row) const {
        return row.extra != nullptr ? row.extra->index : object_of(row) - trees[row.tree].first;
    }
    const Pose& world_pose(const Row& row) const {
        return row.extra != nullptr ? row.extra->world : poses[object_of(row)];
    }

    /// Destroyed entities too.
    template <class Visit>
    void for_each_row(const Tree& tree, const Visit& visit) const {
        for (std::uint32_t index = tree.first; index < tree.end; ++index) visit(rows[index]);
        for (Row* extra : tree.extras) visit(*extra);
    }
    template <class Visit>
    void for_each_row(const Block& block, const Visit& visit) const {
        for (std::uint32_t tree = block.first_tree; tree < block.end_tree; ++tree) for_each_row(trees[tree], visit);
    }
    template <class Visit>
    void for_each_row(const Visit& visit) const {
        for (const Tree& tree : trees) for_each_row(tree, visit);
    }

    /// Brings the mask of its tree up to date after a component was added.
    void note_types(const Row& row) {
        if (row.extra == nullptr || row.extra->is_attached) trees[row.tree].mask |= row.archetype->mask;
    }

    /// Makes a created entity part of its owner's tree, or of a new one. A new tree needs all other threads idle.
    void attach(Row& extra);

    /// All entities by stable id.
    FlatMap<Row*> make_index() const;
};

}  // namespace bake::world
