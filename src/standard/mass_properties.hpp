#pragma once

#include <span>

#include "bake/standard/physics.hpp"

namespace bake::standard {

/// A collider, and where it stands in world units along its body's rotated axes.
struct PlacedShape {
    PhysicsCollider collider;
    Mat4 placement;
    static constexpr auto schema = structure("PlacedShape", field("collider", &PlacedShape::collider),
                                             field("placement", &PlacedShape::placement));
};

/// For one density throughout. Where shapes overlap, both count. With no volume, a sphere of radius 1 stands in.
PhysicsMass mass_properties(float mass, std::span<const PlacedShape> shapes);

}  // namespace bake::standard
