#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "world/component_types.hpp"

namespace bake::world {

/// A set of component types, which all entities with just those share.
struct Archetype {
    static constexpr std::size_t no_slot = SIZE_MAX;

    std::vector<TypeId> types;  ///< Sorted. An entity's values are in this order.
    std::uint64_t mask = 0;
    std::uint32_t index = 0;  ///< Depends on the timing of threads: only for tables on the side.

    std::size_t slot(TypeId type) const {
        if ((mask & type_bit(type)) == 0) return no_slot;
        for (std::size_t at = 0; at < types.size(); ++at) {
            if (types[at] == type) return at;
        }
        return no_slot;
    }
};

class Archetypes {
public:
    Archetypes() : empty_(&all_.emplace_back()) { by_types_[{}] = empty_; }

    const Archetype& empty() const { return *empty_; }

    /// `from` with `type` added, or taken away if it has it. Thread-safe.
    const Archetype& toggled(const Archetype& from, TypeId type);

    /// By index. Not while other threads add any.
    const std::deque<Archetype>& all() const { return all_; }

private:
    std::mutex mutex_;
    std::deque<Archetype> all_;
    const Archetype* empty_;
    std::map<std::vector<TypeId>, const Archetype*> by_types_;
};

}  // namespace bake::world
