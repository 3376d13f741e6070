#pragma once

#include <vector>

#include <algorithm>
#include "bake/plugin.hpp"
#include "plugin/loader.hpp"
#include "reflect/field_match.hpp"
#include "scene/read/authoring_types.hpp"

BAKE_DECLARE_PLUGIN(geometry);
BAKE_DECLARE_PLUGIN(graphics);
BAKE_DECLARE_PLUGIN(hierarchy);
BAKE_DECLARE_PLUGIN(physics);
BAKE_DECLARE_PLUGIN(transforms);

namespace bake::standard {

inline std::vector<const detail::PluginEntry*> standard_plugins() {
    return {BAKE_LINKED_PLUGIN(geometry), BAKE_LINKED_PLUGIN(graphics), BAKE_LINKED_PLUGIN(hierarchy),
            BAKE_LINKED_PLUGIN(physics), BAKE_LINKED_PLUGIN(transforms)};
}

/// Takes out each standard baker or system that came after release 1.0, if a project has one of that name.
inline void give_way_to_users(std::vector<plugins::LoadedPlugin>& loaded) {
    constexpr std::array newer{"graphics.area_light_size",   "graphics.color_temperature", "graphics.lod_group",
                               "graphics.lod_level",         "graphics.lod_members",       "graphics.lod_outsiders",
                               "graphics.orthographic_size", "physics.frozen_axes",        "physics.mass_distribution",
                               "physics.mesh_collider"};
    for (const std::string_view name : newer) {
        const auto has_name = [&](const auto& entry) { return entry.name == name; };
        const auto has_actor = [&](const plugins::LoadedPlugin& plugin) {
            return std::ranges::any_of(plugin.contents.bakers, has_name) ||
                   std::ranges::any_of(plugin.contents.systems, has_name);
        };
        const auto own = std::ranges::find_if(loaded, [&](const plugins::LoadedPlugin& plugin) {
            return plugin.library.empty() && plugin.name == name.substr(0, name.find('.'));
        });
        if (std::ranges::count_if(loaded, has_actor) < 2) continue;
        std::erase_if(own->contents.bakers, has_name);
        std::erase_if(own->contents.systems, has_name);
    }
}

/// Lets a pass refuse too many MeshInstances before it has created them.
inline void mark_entity_lists(scene::AuthoringTypes& types) {
    const scene::AuthoringType* found = types.find("MeshInstances");
    const Field* list = found != nullptr ? find_field(*found->type, "instances") : nullptr;
    if (list != nullptr && list->type->kind == Kind::list) types[found->index].entity_list = list;
}

}  // namespace bake::standard
