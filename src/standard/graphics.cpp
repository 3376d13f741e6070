#include "bake/standard/graphics.hpp"

#include "bake/plugin.hpp"
#include "bake/standard/meshes.hpp"
#include "bake/standard/refinements.hpp"
#include "standard/detail_levels.hpp"

namespace bake::standard {
namespace {

std::optional<RenderBounds> known_bounds(Asset name, const Baker& baker) {
    if (!baker.is_located(name)) return std::nullopt;
    const MeshView mesh = baker.mesh(name);
    const MeshBounds box = mesh.bounds();
    return mesh ? std::optional(RenderBounds{box.center(), (box.max - box.min) * 0.5F}) : std::nullopt;
}

void bake_mesh_renderer(const MeshRenderer& renderer, Baker& baker) {
    const EntityBuilder entity = baker.entity(TransformUsage::renderable);
    entity.add(RenderMesh{renderer.mesh, renderer.materials});
    if (const std::optional<RenderBounds> bounds = known_bounds(renderer.mesh, baker)) entity.add(*bounds);
}

void bake_mesh_instances(const MeshInstances& authoring, Baker& baker) {
    // Keys go on from those of the object's earlier lists.
    std::size_t index = 0;
    for (const MeshInstances& earlier : baker.object().all<MeshInstances>()) {
        if (&earlier == &authoring) break;
        index += earlier.instances.size();
    }
    const std::optional<RenderBounds> bounds = known_bounds(authoring.mesh, baker);
    for (const MeshInstance& instance : authoring.instances) {
        const Pose pose = Pose::from(instance.position, instance.rotation, instance.scale);
        const EntityBuilder entity = baker.create_entity(std::to_string(index++), TransformUsage::renderable, pose);
        entity.add(RenderMesh{authoring.mesh, authoring.materials});
        if (bounds) entity.add(*bounds);
    }
}

template <class Refinement>
void bake_refinement(const Refinement& refinement, Baker& baker) {
    baker.entity().add(refinement);
}

void bake_light(const Light& light, Baker& baker) {
    baker.entity(TransformUsage::renderable).add(light);
}

void bake_camera(const Camera& camera, Baker& baker) {
    baker.entity(TransformUsage::dynamic).add(camera);
}

}  // namespace
}  // namespace bake::standard

BAKE_PLUGIN(graphics, plugin) {
    using namespace bake;
    plugin.components<RenderMesh, RenderBounds, Light, Camera>();
    plugin.baker("graphics.mesh_renderer", standard::bake_mesh_renderer);
    plugin.baker("graphics.mesh_instances", standard::bake_mesh_instances);
    plugin.baker("graphics.light", standard::bake_light);
    plugin.baker("graphics.camera", standard::bake_camera);
    plugin.baker("graphics.orthographic_size", standard::bake_refinement<OrthographicSize>);
    plugin.baker("graphics.area_light_size", standard::bake_refinement<AreaLightSize>);
    plugin.baker("graphics.color_temperature", standard::bake_refinement<ColorTemperature>);
    standard::define_detail_levels(plugin);
}
