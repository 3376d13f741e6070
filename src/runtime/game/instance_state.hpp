#pragma once

#include "bake/runtime/instance.hpp"
#include "runtime/game/loaded_section.hpp"
#include "runtime/game/patched_scene.hpp"
#include "runtime/game/prefab_copies.hpp"

namespace bake::detail {

struct InstanceState {
    InstanceState(GameWorld& target, runtime::BoundFile file, InstanceOptions options)
        : world(target), bound(std::move(file)), assets(std::move(options)) {}

    GameWorld& world;
    runtime::BoundFile bound;
    runtime::AssetTable assets;
    runtime::LoadedSections sections{};  ///< Empty, or with section 0.
    bool wants_all_sections = false;
    runtime::PrefabCopies copies{};
    std::unique_ptr<runtime::PatchedScene> patched{};  ///< From the first patch on.
};

}  // namespace bake::detail

namespace bake::runtime {

/// Brings the world from the instance's file to `newer`. A `patch` between the two names the entities to compare.
Result<void> move_instance(detail::InstanceState& state, SceneFile newer, const Patch* patch);

}  // namespace bake::runtime
