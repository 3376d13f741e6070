#pragma once

#include <span>

#include "bake/standard/physics.hpp"
#include "bake/standard/refinements.hpp"

namespace bake::standard {

/// A collider, and where it stands in world units along its body's rotated axes.
struct PlacedShape {
    PhysicsCollider collider;
    Mat4 placement;
    static constexpr auto schema = structure("PlacedShape", field("collider", &PlacedShape::collider),
                                             field("placement", &PlacedShape::placement));
};

/// A volume, its centre, and the mean of r * r^T about that centre.
struct MeshSolid {
    double volume = 0;
    Vec3 center;
    Mat3 spread;
    static constexpr auto schema = structure("MeshSolid", field("volume", &MeshSolid::volume),
                                             field("center", &MeshSolid::center), field("spread", &MeshSolid::spread));
};

/// Of a closed mesh, whichever way it is wound.
MeshSolid solid_within(std::span<const Vec3> vertices, std::span<const std::uint32_t> triangles);

struct PlacedSolid {
    MeshSolid solid;
    Mat4 placement;
    static constexpr auto schema =
        structure("PlacedSolid", field("solid", &PlacedSolid::solid), field("placement", &PlacedSolid::placement));
};

/// For one density throughout. Where shapes overlap, both count. With no volume, a sphere of radius 1 stands in.
PhysicsMass mass_properties(float mass, std::span<const PlacedShape> shapes, std::span<const PlacedSolid> meshes,
                            const MassDistribution& given);

}  // namespace bake::standard
