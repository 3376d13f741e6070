#include "bake/standard/hierarchy.hpp"

#include <vector>

#include "bake/plugin.hpp"

namespace bake::standard {
namespace {

struct BakingOnlySubtree {
    static constexpr auto schema = baking("BakingOnlySubtree");
};

struct GroupRoot {
    static constexpr auto schema = baking("LinkedEntityGroupRoot");
};

struct SectionRoot {
    std::uint32_t index = 0;
    static constexpr auto schema = baking("SceneSectionRoot", field("index", &SectionRoot::index));
};

void bake_baking_only(const BakingOnlyEntityAuthoring& authoring, Baker& baker) {
    baker.entity().add(BakingOnlyEntity{});
    if (authoring.descendants) baker.entity().add(BakingOnlySubtree{});
}

void spread_baking_only(Tree& tree, With<BakingOnlySubtree> /*filter*/) {
    std::vector<bool> is_covered(tree.index_limit());
    for (const TreeEntity entity : tree.entities()) {
        const bool inherits = entity.parent() && is_covered[entity.parent().index()] && !entity.is_additional();
        if (inherits) entity.set(BakingOnlyEntity{});
        is_covered[entity.index()] = inherits || entity.has<BakingOnlySubtree>();
    }
}

void bake_section(const SceneSection& section, Baker& baker) {
    baker.entity().add(SectionRoot{static_cast<std::uint32_t>(section.index)});
}

void spread_sections(Tree& tree, With<SectionRoot> /*filter*/) {
    for (const TreeEntity entity : tree.entities()) {
        if (entity.is_additional() || entity.has<Prefab>()) continue;
        if (const auto* root = entity.get<const SectionRoot>()) {
            entity.set_section(root->index);
        } else if (entity.parent()) {
            entity.set_section(entity.parent().section());
        }
    }
}

void bake_linked_group(const LinkedEntityGroupAuthoring& /*authoring*/, Baker& baker) {
    baker.entity(TransformUsage::none).add(GroupRoot{});
}

/// Members that a baker or system appended come after those of the hierarchy.
void fill_linked_group(TreeEntity owner) {
    std::vector<Entity> members;
    for (const TreeEntity member : owner.subtree()) members.push_back(member.entity());
    for (const LinkedEntityGroup& extra : owner.buffer<const LinkedEntityGroup>()) {
        if (std::find(members.begin(), members.end(), extra.value) == members.end()) members.push_back(extra.value);
    }
    owner.clear<LinkedEntityGroup>();
    for (const Entity member : members) owner.append(LinkedEntityGroup{member});
}

void fill_linked_groups(Tree& tree, With<GroupRoot> /*filter*/) {
    for (const auto [owner] : tree.query<With<GroupRoot>>()) fill_linked_group(owner);
}

void fill_prefab_group(Tree& tree, With<Prefab> /*filter*/) {
    const TreeEntity root = *tree.entities().begin();
    if (root.has<Prefab>() && !root.has<GroupRoot>()) fill_linked_group(root);
}

}  // namespace
}  // namespace bake::standard

BAKE_PLUGIN(hierarchy, plugin) {
    using namespace bake;
    const Order early{.group = groups::transform, .prefer = Order::Prefer::first};
    const Order late{.group = groups::post_baking, .prefer = Order::Prefer::last};
    plugin.baker("hierarchy.baking_only", standard::bake_baking_only);
    plugin.system("hierarchy.baking_only_descendants", standard::spread_baking_only, early);
    plugin.baker("hierarchy.section", standard::bake_section);
    plugin.system("hierarchy.sections", standard::spread_sections, early);
    plugin.baker("hierarchy.linked_group", standard::bake_linked_group);
    plugin.system("hierarchy.linked_groups", standard::fill_linked_groups, late);
    plugin.system("hierarchy.prefab_groups", standard::fill_prefab_group, late);
}
