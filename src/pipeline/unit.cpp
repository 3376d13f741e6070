#include "pipeline/unit.hpp"

#include "core/hash.hpp"

namespace bake::pipeline {

world::Row* Unit::find(std::uint64_t id) {
    if (row_ != nullptr) return row_->id() == id ? row_ : nullptr;
    constexpr std::size_t small_tree = 32;
    if (tree_ != nullptr && tree_->size() <= small_tree) {
        for (std::size_t at = 0; at < tree_->size(); ++at) {
            if (storage_.row(*tree_, at).id() == id) return &storage_.row(*tree_, at);
        }
        return nullptr;
    }
    if (!index_ && tree_ == nullptr) index_ = storage_.make_index();
    if (!index_) {
        FlatMap<world::Row*>& index = index_.emplace(tree_->size());
        storage_.for_each_row(*tree_, [&](world::Row& row) { index[row.id()] = &row; });
    }
    world::Row* const* found = index_->find(id);
    return found != nullptr ? *found : nullptr;
}

Pose Unit::local_pose(const world::Row& row) const {
    const auto own_pose = [&](const world::Row& item) {
        return item.extra != nullptr ? item.extra->local
                                     : pass_.inputs.scene[storage_.object_of(item)].data->local_pose();
    };
    Pose pose = own_pose(row);
    for (const world::Row* above = row.parent; above != nullptr && above->is_destroyed; above = above->parent) {
        pose = own_pose(*above) * pose;
    }
    return pose;
}

std::uint64_t Unit::row_fingerprint(ReadKind kind, const world::Row& row) const {
    const auto of_pose = [](const Pose& pose) { return hash_bytes(&pose, sizeof pose); };
    switch (kind) {
        case ReadKind::name: return hash_text(row.name);
        case ReadKind::local_pose: return of_pose(local_pose(row));
        case ReadKind::world_pose: return of_pose(storage_.world_pose(row));
        case ReadKind::section: return row.resolved_section();
        case ReadKind::usage: return static_cast<unsigned>(row.usage) * 2U + (row.has_moving_ancestor ? 1U : 0U);
        default: {
            // Destroyed ancestors and gaps in the indices are visible to a system, too.
            const world::Row* parent = row.live_parent();
            const std::uint64_t hash =
                hash_mix(parent != nullptr ? parent->id() : 0, row.parent != nullptr ? row.parent->id() : 0);
            return hash_mix(hash, storage_.index_in_tree(row));
        }
    }
}

std::uint64_t Unit::fingerprint(ReadKind kind, std::uint64_t layout) {
    std::uint64_t hash = 1;
    if (kind != ReadKind::values) {
        if (kind == ReadKind::structure && tree_ != nullptr) {
            storage_.for_each_row(*tree_, [&](const world::Row& row) { hash = hash_mix(hash, row.id()); });
        }
        for_each([&](const world::Row& row) { hash = hash_mix(hash_mix(hash, row.id()), row_fingerprint(kind, row)); });
        return hash;
    }
    const world::ComponentType* type = pass_.inputs.registry.components.with_layout(layout);
    if (type == nullptr) return 0;
    for_each([&](const world::Row& row) {
        const void* value = row.find(type->id);
        if (value == nullptr) return;
        world::encode_component(*type->type, value, encoded_.erase());
        hash = hash_text(encoded_, hash_mix(hash, row.id()));
    });
    return hash;
}

}  // namespace bake::pipeline
