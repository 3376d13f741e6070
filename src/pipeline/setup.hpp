#pragma once

#include "assets/model_library.hpp"
#include "bake/standard/streaming.hpp"
#include "pipeline/schedule.hpp"
#include "pipeline/shared_results.hpp"
#include "scene/link/prefab_library.hpp"

namespace bake::pipeline {

/// All that a pass needs of its project.
struct Setup {
    scene::ReadContext context;
    plugins::Registry registry;
    Schedule schedule;
    mutable scene::PrefabLibrary prefabs{context};
    mutable assets::ModelLibrary models;
    mutable SharedResults results;
    bool strict = false;
    bool strip_unused = false;
    bool strip_names = false;
    bool compress = false;
    std::optional<StreamingGrid> grid;
};

}  // namespace bake::pipeline
