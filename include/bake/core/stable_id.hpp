#pragma once

#include <cstdint>
#include <string_view>

namespace bake {

/// The stable id of the object that a scene file gives this "id".
std::uint64_t stable_id(std::string_view id);

/// The same for an "id" in a prefab file, as placed by the object with the stable id `instance`.
std::uint64_t stable_id(std::uint64_t instance, std::string_view id);

}  // namespace bake
