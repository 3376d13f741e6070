#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "bake/runtime/patch.hpp"
#include "runtime/patch/decoded_scene.hpp"

namespace bake::runtime {

/// What changes if the entities in `old_slots` of `from` are replaced with all of `to`. Any id of `to` that `from`
/// has is in one of those slots. The result is by id, and points into both scenes.
std::vector<EntityChange> compare_entities(const DecodedScene& from, std::span<const std::uint32_t> old_slots,
                                           const DecodedScene& to);

/// The whole patch between two scenes without empty slots. It points into both.
Patch compare_scenes(const DecodedScene& from, const DecodedScene& to);

/// Where a FieldPath leads in a value.
struct FieldPlace {
    const Type* type;
    std::uint32_t offset;
};
FieldPlace locate_field(const Type& component, const FieldPath& path);

/// The position of the component of that name in a decoded entity, or `no_slot`.
std::uint32_t find_component(const OutputEntity& entity, std::string_view name);

}  // namespace bake::runtime
