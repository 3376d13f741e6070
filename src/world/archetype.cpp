#include "world/archetype.hpp"

#include <algorithm>

namespace bake::world {

const Archetype& Archetypes::toggled(const Archetype& from, TypeId type) {
    std::vector<TypeId> types = from.types;
    if (std::erase(types, type) == 0) types.insert(std::lower_bound(types.begin(), types.end(), type), type);
    const std::lock_guard lock(mutex_);
    const Archetype*& known = by_types_[types];
    if (known == nullptr) {
        std::uint64_t mask = 0;
        for (const TypeId member : types) mask |= type_bit(member);
        known = &all_.emplace_back(Archetype{std::move(types), mask, static_cast<std::uint32_t>(all_.size())});
    }
    return *known;
}

}  // namespace bake::world
