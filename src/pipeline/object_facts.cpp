#include "pipeline/object_facts.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/hash.hpp"
#include "reflect/value_codec.hpp"

namespace bake::pipeline {
namespace {

std::optional<Pose> divide(const Pose& pose, const Pose& space) {
    const auto wide = [](Vec3 v) { return glm::dvec3(v.x, v.y, v.z); };
    const glm::dmat3 axes(wide(space.x), wide(space.y), wide(space.z));
    const double volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    if (!(std::abs(glm::determinant(axes)) > 1e-7 * volume)) return std::nullopt;
    const glm::dmat3 inverse = glm::inverse(axes);
    const auto local = [&](glm::dvec3 world) {
        const glm::vec3 v(inverse * world);
        return Vec3{v.x, v.y, v.z};
    };
    const Quat undo{-space.rotation.x, -space.rotation.y, -space.rotation.z, space.rotation.w};
    return Pose{local(wide(pose.x)), local(wide(pose.y)), local(wide(pose.z)),
                local(wide(pose.position) - wide(space.position)), undo * pose.rotation};
}

}  // namespace

std::string_view ObjectFacts::text(std::uint32_t object, ReadKind kind) const {
    return kind == ReadKind::name ? scene_[object].data->name : scene_[object].data->rare->tag;
}

std::uint32_t ObjectFacts::number(std::uint32_t object, ReadKind kind) const {
    const scene::ObjectData& data = *scene_[object].data;
    if (kind == ReadKind::layer) return data.rare->layer;
    if (kind == ReadKind::active_in_hierarchy) return pass_.storage.rows[object].is_inactive ? 0 : 1;
    return (kind == ReadKind::active ? data.active : data.is_static) ? 1 : 0;
}

Pose ObjectFacts::pose(std::uint32_t object, ReadKind kind) const {
    if (kind == ReadKind::local_pose) return scene_[object].data->local_pose();
    Pose world = pass_.storage.poses[object];
    if (kind == ReadKind::world_axes) world.position = {};
    return world;
}

std::optional<Pose> ObjectFacts::relative_pose(std::uint32_t object, std::uint32_t space) const {
    if (object < space || object >= scene_[space].end)
        return divide(pass_.storage.poses[object], pass_.storage.poses[space]);
    Pose result;
    for (; object != space; object = scene_[object].parent) result = scene_[object].data->local_pose() * result;
    return result;
}

std::uint64_t ObjectFacts::fingerprint(const scene::Component& component) {
    const scene::AuthoringType& type = pass_.inputs.context.types[component.type];
    encode_value(*type.type, component.value, encoded_.erase());
    return hash_text(encoded_, type.layout);
}

std::uint64_t ObjectFacts::components_fingerprint(std::uint32_t object, std::string_view type_name) {
    const scene::AuthoringType* type = pass_.inputs.context.types.find(type_name);
    if (type == nullptr) return 1;
    std::uint64_t hash = type->layout;
    for (const scene::Component& component : scene_[object].data->components()) {
        if (component.type == type->index && component.enabled) hash = hash_mix(hash, fingerprint(component));
    }
    return hash;
}

std::uint64_t ObjectFacts::fingerprint(const Read& read, std::uint32_t object) {
    if (object == scene::no_object) return 0;
    const auto of_pose = [](const Pose& pose) { return hash_bytes(&pose, sizeof pose); };
    switch (read.kind) {
        case ReadKind::exists: return 1;
        case ReadKind::components: return components_fingerprint(object, read.argument);
        case ReadKind::name:
        case ReadKind::tag: return hash_text(text(object, read.kind));
        case ReadKind::local_pose:
        case ReadKind::world_pose:
        case ReadKind::world_axes: return of_pose(pose(object, read.kind));
        case ReadKind::relative_pose: {
            const std::uint32_t space = scene_.find(load<std::uint64_t>(read.argument.data()));
            if (space == scene::no_object) return 0;
            const std::optional<Pose> relative = relative_pose(object, space);
            return relative ? of_pose(*relative) : 1;
        }
        case ReadKind::parent: return scene_[object].parent == scene::no_object ? 1 : scene_[scene_[object].parent].id;
        case ReadKind::children: {
            std::uint64_t hash = 1;
            for (std::uint32_t child = object + 1; child < scene_[object].end; child = scene_[child].end) {
                hash = hash_mix(hash, scene_[child].id);
            }
            return hash;
        }
        default: return std::uint64_t{number(object, read.kind)} + 1;
    }
}

}  // namespace bake::pipeline
