#pragma once

#include <span>

#include "bake/core/math.hpp"

namespace bake::standard {

/// The length of the centripetal Catmull-Rom curve through `points`. An open curve's ends go on straight: the missing
/// neighbour of each is the mirror image of the one that it has.
double spline_length(std::span<const Vec3> points, bool closed);

}  // namespace bake::standard
