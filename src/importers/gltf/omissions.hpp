#pragma once

#include "importers/gltf/document.hpp"

namespace bake::importers::gltf {

/// Warns about the parts of a file that a scene has no place for.
void report_omissions(const Part& root);

}  // namespace bake::importers::gltf
