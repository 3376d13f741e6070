#pragma once

#include <optional>

#include "pipeline/pass.hpp"

namespace bake::pipeline {

/// What one run of a system may reach: an entity, a tree or the world.
class Unit {
public:
    explicit Unit(const Pass& pass) : pass_(pass), storage_(pass.storage) {}

    /// With neither, it is the world.
    void aim(const world::Tree* tree, world::Row* row) {
        tree_ = tree;
        row_ = row;
        index_.reset();
    }

    const world::Tree* tree() const { return tree_; }

    /// Without destroyed entities.
    template <class Visit>
    void for_each(const Visit& visit) const {
        const auto visit_live = [&](world::Row& row) {
            if (!row.is_destroyed) visit(row);
        };
        if (row_ != nullptr) {
            visit(*row_);
        } else if (tree_ != nullptr) {
            storage_.for_each_row(*tree_, visit_live);
        } else {
            storage_.for_each_row(visit_live);
        }
    }

    /// Destroyed entities too.
    world::Row* find(std::uint64_t id);

    /// Relative to its nearest ancestor that is not destroyed.
    Pose local_pose(const world::Row& row) const;

    /// Of one aspect of all its entities. `layout` names the type for ReadKind::values.
    std::uint64_t fingerprint(ReadKind kind, std::uint64_t layout);

private:
    std::uint64_t row_fingerprint(ReadKind kind, const world::Row& row) const;

    const Pass& pass_;
    const world::Storage& storage_;
    const world::Tree* tree_ = nullptr;
    world::Row* row_ = nullptr;
    std::optional<FlatMap<world::Row*>> index_;
    std::string encoded_;
};

}  // namespace bake::pipeline
