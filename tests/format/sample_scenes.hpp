#pragma once

#include <cstdint>
#include <random>
#include <span>

#include "format/scene_builder.hpp"
#include "format/test_types.hpp"

namespace bake::test {

Pose pose_at(float x, float y, float z);

/// A few entities that use every feature of the format. The frozen files hold this scene: do not change it.
SceneBuilder camp_scene();

/// The camp after one edit of every kind. The frozen patch leads to it.
SceneBuilder edited_camp_scene();

/// Adds or replaces the entities `ids` with random ones, whose references and paths stay among them.
/// Padding holds noise from `padding_seed`, which changes nothing else.
void fill_randomly(SceneBuilder& scene, std::span<const std::uint64_t> ids, unsigned seed, unsigned padding_seed = 0);

SceneBuilder random_scene(std::size_t entity_count, unsigned seed, unsigned padding_seed = 0);

}  // namespace bake::test
