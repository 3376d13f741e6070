#pragma once

#include <cstdint>
#include <vector>

#include "bake/core/math.hpp"

namespace bake::standard {

struct Hull {
    std::vector<Vec3> vertices;  ///< The extreme points, sorted.
    std::vector<std::uint32_t> triangles;
};

/// The result does not depend on the order of the points, which are finite. They may be flat, or on a line.
Hull convex_hull(std::vector<Vec3> points);

}  // namespace bake::standard
