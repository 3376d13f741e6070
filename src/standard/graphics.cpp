#include "bake/standard/graphics.hpp"

#include "bake/plugin.hpp"

namespace bake::standard {
namespace {

void bake_mesh_renderer(const MeshRenderer& renderer, Baker& baker) {
    baker.entity(TransformUsage::renderable).add(RenderMesh{renderer.mesh, renderer.materials});
}

void bake_mesh_instances(const MeshInstances& authoring, Baker& baker) {
    // Keys go on from those of the object's earlier lists.
    std::size_t index = 0;
    for (const MeshInstances& earlier : baker.object().all<MeshInstances>()) {
        if (&earlier == &authoring) break;
        index += earlier.instances.size();
    }
    for (const MeshInstance& instance : authoring.instances) {
        const Pose pose = Pose::from(instance.position, instance.rotation, instance.scale);
        baker.create_entity(std::to_string(index++), TransformUsage::renderable, pose)
            .add(RenderMesh{authoring.mesh, authoring.materials});
    }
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
    plugin.components<RenderMesh, Light, Camera>();
    plugin.baker("graphics.mesh_renderer", standard::bake_mesh_renderer);
    plugin.baker("graphics.mesh_instances", standard::bake_mesh_instances);
    plugin.baker("graphics.light", standard::bake_light);
    plugin.baker("graphics.camera", standard::bake_camera);
}
