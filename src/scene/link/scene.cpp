#include "scene/link/scene.hpp"

#include <algorithm>
#include <set>

#include "core/hash.hpp"
#include "scene/link/prefab_ids.hpp"
#include "scene/messages.hpp"

namespace bake::scene {
namespace {

std::vector<EntityPrefabRoot> find_entity_prefabs(const SourceFile& scene, const std::vector<PrefabUse>& uses,
                                                  PrefabGraph& graph) {
    std::vector<EntityPrefabRoot> roots;
    std::set<const PrefabFile*> visited;
    std::set<const PrefabFile*> named;
    std::vector<const std::vector<PrefabUse>*> lists{&uses};
    for (std::size_t next = 0; next < lists.size(); ++next) {
        for (const PrefabUse& use : *lists[next]) {
            if (use.instances == 0 && named.insert(use.file).second) roots.push_back({use.file, 0, use.place});
            if (visited.insert(use.file).second) lists.push_back(&use.file->uses);
        }
    }
    if (roots.empty()) return roots;
    const std::map<const SourceFile*, std::uint64_t> ids = entity_prefab_ids(scene, graph);
    for (EntityPrefabRoot& root : roots) root.id = root.file->entity_id = ids.at(root.file->source.get());
    std::ranges::sort(roots, {}, &EntityPrefabRoot::id);
    return roots;
}

std::optional<Message> check_size(std::uint64_t count, const std::vector<PrefabUse>& uses,
                                  std::span<const EntityPrefabRoot> entity_prefabs) {
    Place place;
    for (const PrefabUse& use : uses) {
        if (count <= max_objects) place = use.place;
        count = std::min(count + use.instances * (use.file->object_count - 1), max_objects + 1);
    }
    for (const EntityPrefabRoot& root : entity_prefabs) {
        if (count <= max_objects) place = root.place;
        count += root.file->object_count;
    }
    if (count <= max_objects) return std::nullopt;
    return Message{Severity::error, place,
                   "with its prefabs expanded, the scene exceeds the limit of 50 million (" +
                       std::to_string(max_objects) + ") objects"};
}

}  // namespace

Scene::Scene(const SourceFile& file, std::span<const Entry* const> entries, PrefabGraph& graph, unsigned threads,
             std::uint64_t objects_elsewhere)
    : memory_(threads) {
    const AuthoringTypes& types = file.context().types;
    std::vector<PrefabUse> uses = find_prefab_uses(entries);
    graph.add(uses);
    has_errors_ = !graph.errors().empty();
    if (has_errors_) return;
    const std::vector<EntityPrefabRoot> entity_prefabs = find_entity_prefabs(file, uses, graph);
    std::uint64_t count = objects_elsewhere;
    for (const Entry* entry : entries) count += entry->tree_size;
    if (std::optional<Message> too_large = check_size(count, uses, entity_prefabs)) {
        messages_.push_back(std::move(*too_large));
        has_errors_ = true;
        return;
    }
    for (const PrefabUse& use : uses) link_template(*use.file, types, graph);
    for (const EntityPrefabRoot& root : entity_prefabs) link_template(*root.file, types, graph);
    if (has_errors_) return;

    LinkState state{types, graph, templates_, entries, entity_prefabs, false, threads, memory_, hierarchy_};
    if (!entity_prefabs.empty()) state.features |= feature_prefab;
    messages_ = link(state);
    if ((state.features & (feature_absent | feature_prefab)) != 0) had_absent_objects_ = hierarchy_.drop_absent();
    entry_starts_ = std::move(state.entry_starts);
}

void Scene::link_template(const PrefabFile& file, const AuthoringTypes& types, const PrefabGraph& graph) {
    if (templates_.contains(&file)) return;
    for (const PrefabUse& use : file.uses) {
        if (use.instances != 0) link_template(*use.file, types, graph);
    }
    if (has_errors_) return;  // A broken prefab may not even be one tree.
    Template& result = *(templates_[&file] = std::make_unique<Template>());
    const std::vector<const Entry*> entries = file.source->entries();
    LinkState state{types, graph, templates_, entries, {}, true, 1, memory_, result.hierarchy};
    std::vector<Message> messages = link(state);
    for (Message& message : messages) {
        if (message.severity != Severity::error) continue;
        const std::vector<Mark> chain = first_chain(&file);
        message.marks.insert(message.marks.end(), chain.begin(), chain.end());
    }
    prefab_messages_[&file] = std::move(messages);
}

std::vector<Message> Scene::link(LinkState& state) {
    expand(state);
    attach_parents(state);
    if (state.needs_arranging) state.hierarchy.arrange();
    assign_stable_ids(state);
    const Lookup lookup(state.hierarchy, Lookup::Paths::from_top);
    link_references(state, lookup);
    std::size_t explained = 0;
    for (const LinkState::Failure& failure : state.failures) {
        const Lookup& source = failure.lookup != nullptr ? *failure.lookup : lookup;
        const std::string reason = ++explained <= max_errors ? source.explain_failure(failure.reference)
                                                             : quote(failure.reference) + " does not match one object";
        state.messages.push_back({Severity::error, failure.place, failure.prefix + reason});
    }
    for (const Message& message : state.messages) has_errors_ |= message.severity == Severity::error;
    return std::move(state.messages);
}

std::uint32_t Scene::find(std::uint64_t id) const {
    std::call_once(indexed_, [&] {
        by_id_ = FlatMap<std::uint32_t>(size());
        for (std::uint32_t index = 0; index < size(); ++index) {
            if (index + 16 < size()) by_id_.prefetch((*this)[index + 16].id);
            by_id_[(*this)[index].id] = index;
        }
    });
    const std::uint32_t* index = by_id_.find(id);
    return index != nullptr ? *index : no_object;
}

}  // namespace bake::scene
