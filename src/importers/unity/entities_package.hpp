#pragma once

#include <cstdint>
#include <string_view>

// The scripts of Unity's Entities package. A project does not hold their .meta files, so they are known by GUID.
namespace bake::importers::unity {

enum class EntitiesScript : std::uint8_t { none, subscene, section, baking_only, linked_group, static_optimize };

EntitiesScript entities_script(std::string_view guid);
std::string_view class_name_of(EntitiesScript script);

}  // namespace bake::importers::unity
