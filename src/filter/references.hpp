#pragma once

#include <mutex>

#include "filter/filter.hpp"

namespace bake::filter {

/// Follows and checks the entity fields of output components.
class References {
public:
    explicit References(const FilterInputs& inputs);

    /// Keeps the unused entities and the entity prefabs that kept entities lead to.
    void keep_reachable() const;

    /// Makes references to entities that are left out null, and reports those and all that the file cannot hold.
    /// Threads may call it for different entities.
    void check(const world::Row& row, Arena& memory, std::vector<FilterProblem>& problems) const;

private:
    world::Row* find(const world::Row& holder, std::uint64_t id) const;
    void check_field(const world::Row& row, const Type& type, const Field& field, std::byte* value, Arena& memory,
                     std::vector<FilterProblem>& problems) const;
    void drop_missing_members(const world::Row& row, void*& group, Arena& memory) const;

    const FilterInputs& inputs_;
    std::vector<bool> has_enums_;                       ///< By type.
    std::vector<std::vector<std::uint32_t>> to_check_;  ///< By archetype, the slots with entities or enums.
    mutable std::once_flag indexed_;
    mutable FlatMap<world::Row*> by_id_;
};

/// Whether nothing rules the entity out, apart from being unused or unreachable.
inline bool may_be_kept(const world::Row& row, const FilterInputs& inputs) {
    return !row.is_destroyed && row.find(inputs.baking_only_tag) == nullptr;
}

}  // namespace bake::filter
