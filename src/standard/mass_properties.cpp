#include "standard/mass_properties.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <numbers>
#include <vector>

namespace bake::standard {
namespace {

/// A solid's volume, its centre, and the mean of r * r^T about that centre.
struct Solid {
    double volume = 0;
    glm::dvec3 center{0};
    glm::dmat3 spread{0};
};

Solid unscaled_solid(const PhysicsCollider& collider) {
    Solid solid{0, {collider.center.x, collider.center.y, collider.center.z}};
    if (collider.shape == ColliderShape::box) {
        const glm::dvec3 size(collider.size.x, collider.size.y, collider.size.z);
        solid.volume = size.x * size.y * size.z;
        for (int axis = 0; axis < 3; ++axis) solid.spread[axis][axis] = size[axis] * size[axis] / 12;
        return solid;
    }
    // A sphere is a capsule with no cylinder.
    const double radius = collider.radius;
    const double length = std::max(0.0, collider.height - 2 * radius);
    const double square = radius * radius;
    const double caps = 4 * std::numbers::pi * square * radius / 3;
    const double cylinder = std::numbers::pi * square * length;
    solid.volume = caps + cylinder;
    if (solid.volume == 0) return solid;
    solid.spread = glm::dmat3((caps * square / 5 + cylinder * square / 4) / solid.volume);
    solid.spread[collider.direction][collider.direction] =
        (caps * (square / 5 + 3 * radius * length / 8 + length * length / 4) + cylinder * length * length / 12) /
        solid.volume;
    return solid;
}

Solid placed_solid(const PlacedShape& shape) {
    const auto& m = shape.placement.m;
    const glm::dmat3 axes(m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]);
    const Solid solid = unscaled_solid(shape.collider);
    // Rounding leaves a rotated, flattened shape a trace of volume, which would give it a wild inertia.
    const double stretch = std::abs(glm::determinant(axes));
    const bool is_flat = stretch <= 1e-6 * glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    return {is_flat ? 0 : solid.volume * stretch, axes * solid.center + glm::dvec3(m[12], m[13], m[14]),
            axes * solid.spread * glm::transpose(axes)};
}

Solid combine(std::span<const PlacedShape> shapes) {
    std::vector<Solid> parts;
    parts.reserve(shapes.size());
    Solid whole;
    for (const PlacedShape& shape : shapes) whole.volume += parts.emplace_back(placed_solid(shape)).volume;
    if (whole.volume == 0) return unscaled_solid({ColliderShape::sphere, {}, {}, 1});
    for (const Solid& part : parts) whole.center += part.center * (part.volume / whole.volume);
    for (const Solid& part : parts) {
        const glm::dvec3 offset = part.center - whole.center;
        whole.spread += (part.spread + glm::outerProduct(offset, offset)) * (part.volume / whole.volume);
    }
    return whole;
}

}  // namespace

PhysicsMass mass_properties(float mass, std::span<const PlacedShape> shapes) {
    const Solid solid = combine(shapes);
    glm::dmat3 inertia = -solid.spread;
    for (int axis = 0; axis < 3; ++axis) {
        inertia[axis][axis] =
            solid.spread[(axis + 1) % 3][(axis + 1) % 3] + solid.spread[(axis + 2) % 3][(axis + 2) % 3];
    }
    const glm::dmat3 inverse = glm::inverse(inertia) / double{mass};
    const auto narrow = [](double value) { return static_cast<float>(value) + 0; };
    PhysicsMass result{1 / mass, {narrow(solid.center.x), narrow(solid.center.y), narrow(solid.center.z)}};
    for (int index = 0; index < 9; ++index) {
        result.inverse_inertia.m.at(static_cast<std::size_t>(index)) = narrow(inverse[index / 3][index % 3]);
    }
    return result;
}

}  // namespace bake::standard
