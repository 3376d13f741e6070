#pragma once

#include "bake/runtime/patch.hpp"
#include "runtime/patch/decoded_scene.hpp"

namespace bake::runtime {

/// Copies the fields that changed into a value of the same type.
void copy_fields(const ComponentChange& change, std::byte* component);

/// Edits `scene`, which then points into `patch`. Fails if a change does not fit, and compares no digest.
void apply_changes(DecodedScene& scene, const Patch& patch);

}  // namespace bake::runtime
