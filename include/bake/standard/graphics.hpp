#pragma once

#include "bake/reflect/schema.hpp"

namespace bake {

struct MeshRenderer {
    Asset mesh;
    List<Asset> materials;
    static constexpr auto schema =
        authoring("MeshRenderer", field("mesh", &MeshRenderer::mesh), field("materials", &MeshRenderer::materials));
};

struct RenderMesh {
    Asset mesh;
    List<Asset> materials;
    static constexpr auto schema =
        component("RenderMesh", field("mesh", &RenderMesh::mesh), field("materials", &RenderMesh::materials));
};

struct MeshInstance {
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};
    static constexpr auto schema =
        structure("MeshInstance", field("position", &MeshInstance::position),
                  field("rotation", &MeshInstance::rotation), field("scale", &MeshInstance::scale));
};

/// One additional entity with a RenderMesh for each instance, keyed by its index.
struct MeshInstances {
    Asset mesh;
    List<Asset> materials;
    List<MeshInstance> instances;
    static constexpr auto schema =
        authoring("MeshInstances", field("mesh", &MeshInstances::mesh), field("materials", &MeshInstances::materials),
                  field("instances", &MeshInstances::instances));
};

enum class LightKind : std::uint32_t { point, spot, directional, area };

/// Both the authoring type and the component.
struct Light {
    LightKind kind = LightKind::point;
    Vec4 color{1, 1, 1, 1};
    float intensity = 1;
    float range = 10;
    float spot_angle = 30;  ///< The whole cone, in degrees.
    static constexpr auto schema =
        component("Light", field("kind", &Light::kind).values("point", "spot", "directional", "area"),
                  field("color", &Light::color), field("intensity", &Light::intensity), field("range", &Light::range),
                  field("spotAngle", &Light::spot_angle));
};

// windows.h defines both as nothing.
#pragma push_macro("near")
#pragma push_macro("far")
#undef near
#undef far

/// Both the authoring type and the component.
struct Camera {
    float field_of_view = 60;  ///< Vertical, in degrees.
    float near = 0.3F;
    float far = 1000;
    bool orthographic = false;
    // For code that includes windows.h.
    float near_plane() const { return near; }
    float far_plane() const { return far; }

    static constexpr auto schema =
        component("Camera", field("fieldOfView", &Camera::field_of_view), field("near", &Camera::near),
                  field("far", &Camera::far), field("orthographic", &Camera::orthographic));
};

#pragma pop_macro("near")
#pragma pop_macro("far")

}  // namespace bake
