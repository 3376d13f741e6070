#include "pipeline/pass.hpp"

namespace bake::pipeline {
namespace {

constexpr TransformUsage moves = TransformUsage::dynamic | TransformUsage::manual_override;

void resolve_entity(Pass& pass, const world::Tree& tree, world::Row& row, world::Editor& editor) {
    const plugins::Registry& registry = pass.inputs.registry;
    const bool is_requested = (row.requests & world::Row::requested) != 0;
    auto usage = static_cast<TransformUsage>(row.requests & ~world::Row::requested);
    const bool is_prefab_root = tree.is_entity_prefab && row.parent == nullptr;
    if (!is_requested && !is_prefab_root) {
        row.is_unused = pass.inputs.strip_unused;
        usage = row.is_unused ? TransformUsage::none : TransformUsage::renderable;
    }
    if (row.is_static && !has_any(usage, TransformUsage::manual_override)) usage = TransformUsage::world_space;
    row.usage = is_prefab_root ? usage | TransformUsage::dynamic : usage;
    if (const world::Row* parent = row.parent) {
        row.has_moving_ancestor = has_any(parent->usage, moves) ||
                                  (parent->has_moving_ancestor && !has_any(parent->usage, TransformUsage::world_space));
    }
    if (row.is_inactive) editor.put(row, *registry.disabled_tag, nullptr);
    if (row.is_static) editor.put(row, *registry.static_tag, nullptr);
    if (tree.is_entity_prefab) editor.put(row, *registry.prefab_tag, nullptr);
}

/// An entity that needs no transform itself must still pass on its ancestor's movement to a child that follows it.
void promote_parent(const world::Row& child) {
    world::Row* parent = child.parent;
    if (parent == nullptr || parent->usage != TransformUsage::none || !parent->has_moving_ancestor) return;
    const bool follows = child.usage != TransformUsage::none && !has_any(child.usage, TransformUsage::world_space);
    if (!follows && !has_any(child.usage, TransformUsage::manual_override)) return;
    parent->usage = TransformUsage::renderable;
    parent->is_unused = false;
}

}  // namespace

void resolve_usage(Pass& pass, const world::Block& block, world::Editor& editor) {
    for (std::uint32_t index = block.first_tree; index < block.end_tree; ++index) {
        world::Tree& tree = pass.storage.trees[index];
        pass.storage.for_each_row(tree, [&](world::Row& row) {
            resolve_entity(pass, tree, row, editor);
            tree.mask |= row.archetype->mask;
        });
        for (std::size_t at = tree.size(); at-- > 0;) promote_parent(pass.storage.row(tree, at));
    }
}

}  // namespace bake::pipeline
