#include "bake/standard/transforms.hpp"

#include <vector>

#include "bake/plugin.hpp"

namespace bake::standard {
namespace {

constexpr TransformUsage moving = TransformUsage::dynamic | TransformUsage::manual_override;

/// `pose` is relative to the entity's Parent, or to the world.
void add_local_parts(EntityRef entity, TransformUsage usage, const Pose& pose, bool needs_local) {
    const bool wants_matrix = has_any(usage, TransformUsage::non_uniform_scale);
    if (!needs_local && !wants_matrix) return;
    PoseParts parts = split(pose);
    // Whoever asks for the matrix means to scale through it, so it gets the whole scale.
    if (wants_matrix && parts.is_uniform) {
        parts = {parts.rotation, 1, false, Pose::from({}, {}, {parts.scale, parts.scale, parts.scale})};
    }
    if (needs_local) entity.set(LocalTransform{pose.position, parts.rotation, parts.scale});
    if (!parts.is_uniform) entity.set(PostTransformMatrix{parts.residue.matrix()});
}

void place_entities(Tree& tree) {
    for (const TreeEntity entity : tree.entities()) {
        const TransformUsage usage = entity.usage();
        if (usage == TransformUsage::none || has_any(usage, TransformUsage::manual_override)) continue;
        const Pose world = entity.world_pose();
        const Mat4 matrix = world.matrix();
        float zero_if_finite = 0;
        for (const float element : matrix.m) zero_if_finite += element * 0;
        if (zero_if_finite != 0) entity.error("its world transform is too large for 32-bit floats");
        entity.set(LocalToWorld{matrix});
        if (entity.has_moving_ancestor() && !has_any(usage, TransformUsage::world_space) && entity.parent()) {
            entity.set(Parent{entity.parent().entity()});
            add_local_parts(entity, usage, entity.local_pose(), true);
        } else {
            add_local_parts(entity, usage, world, has_any(usage, TransformUsage::dynamic));
        }
    }
}

/// What an entity's children find when they look up past those that are left out.
struct Anchor {
    Entity kept{};
    Pose pose{};  ///< Relative to `kept`.
    bool moves = false;
};

void replace_parent(TreeEntity entity, const Anchor& above, const Pose& local) {
    entity.remove<PostTransformMatrix>();
    if (above.moves) {
        entity.set(Parent{above.kept});
        add_local_parts(entity, entity.usage(), local, true);
        return;
    }
    entity.remove<Parent>();
    entity.remove<LocalTransform>();
    add_local_parts(entity, entity.usage(), entity.world_pose(), has_any(entity.usage(), TransformUsage::dynamic));
}

bool has_gap(const Tree& tree) {
    bool found = false;
    for (const TreeEntity entity : tree.entities()) {
        const auto* parent = entity.get<const Parent>();
        found |= entity.has<BakingOnlyEntity>() || (parent != nullptr && parent->value != entity.parent().entity());
    }
    return found;
}

/// False if a system chose another Parent, which is then that system's business.
bool has_hierarchy_parent(const Tree& tree, TreeEntity entity) {
    const auto* parent = entity.get<const Parent>();
    return parent != nullptr && (parent->value == entity.parent().entity() || tree.is_destroyed(parent->value));
}

void bridge_gaps(Tree& tree, With<Parent> /*filter*/) {
    if (!has_gap(tree)) return;
    std::vector<Anchor> anchors(tree.index_limit());
    for (const TreeEntity entity : tree.entities()) {
        const TreeEntity parent = entity.parent();
        const Anchor above = parent ? anchors[parent.index()] : Anchor{};
        const Pose local = above.pose * entity.local_pose();
        const bool follows = above.moves && !has_any(entity.usage(), TransformUsage::world_space);
        if (entity.has<BakingOnlyEntity>()) {
            anchors[entity.index()] = {above.kept, local, follows};
            continue;
        }
        anchors[entity.index()] = {entity.entity(), {}, follows || has_any(entity.usage(), moving)};
        if (has_hierarchy_parent(tree, entity) && (!above.moves || entity.get<const Parent>()->value != above.kept)) {
            replace_parent(entity, above, local);
        }
    }
}

}  // namespace
}  // namespace bake::standard

BAKE_PLUGIN(transforms, plugin) {
    using namespace bake;
    plugin.components<LocalToWorld, LocalTransform, PostTransformMatrix, Parent>();
    plugin.system("transforms.place", standard::place_entities,
                  {.group = groups::transform, .prefer = Order::Prefer::first});
    // Last, since any system may still leave an entity out.
    plugin.system("transforms.reparent", standard::bridge_gaps,
                  {.group = groups::post_baking, .prefer = Order::Prefer::last});
}
