#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "scene/link/prefab_graph.hpp"

namespace bake::live {

using EntrySet = std::unordered_set<const scene::Entry*>;

/// Shared by all entries that lead to an entity prefab, since those are baked once for the whole scene.
inline constexpr std::uint64_t entity_prefab_key = 1;

/// The keys of the ids and root names that a reference could match.
std::array<std::uint64_t, 2> reference_keys(std::string_view reference);

/// The keys of an entry's ids, its root's name and its references. `uses` have their files.
std::vector<std::uint64_t> entry_keys(const scene::Entry& entry, const std::vector<scene::PrefabUse>& uses,
                                      const scene::AuthoringTypes& types);

/// Groups entries that may affect each other: those that share a key, directly or through others. Baking a whole
/// group by itself gives just what it gives within the scene.
class Islands {
public:
    void add(const scene::Entry* entry, std::vector<std::uint64_t> keys);

    /// Appends their keys to `keys`.
    void remove(const EntrySet& entries, std::vector<std::uint64_t>& keys);

    /// Adds to `entries` all that share an island with one of them or with one of `keys`.
    /// Tells whether entity prefabs are part of those islands.
    bool close(EntrySet& entries, std::vector<std::uint64_t> keys) const;

private:
    std::unordered_map<const scene::Entry*, std::vector<std::uint64_t>> keys_;
    std::unordered_map<std::uint64_t, std::vector<const scene::Entry*>> holders_;
};

std::vector<const scene::Entry*> in_file_order(const EntrySet& entries);

}  // namespace bake::live
