#pragma once

#include "bake/workspace/project.hpp"
#include "pipeline/schedule.hpp"
#include "scene/prefab_library.hpp"

namespace bake::detail {

struct ProjectState {
    Options options;
    std::vector<Input> inputs;
    std::vector<plugins::LoadedPlugin> plugins;
    scene::ReadContext context;
    plugins::Registry registry;
    pipeline::Schedule schedule;
    mutable scene::PrefabLibrary prefabs{context};
};

}  // namespace bake::detail
