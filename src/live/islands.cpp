#include "live/islands.hpp"

#include <algorithm>

#include "reflect/value_memory.hpp"
#include "scene/link/lookup.hpp"

namespace bake::live {
namespace {

/// Names may hold '/', so two paths can only be equal if their roots' names start alike.
std::uint64_t name_key(std::string_view name) {
    return scene::extend_path_hash(0, name.substr(0, name.find('/')));
}

void add_root_name_keys(const scene::ObjectData& root, const std::vector<scene::PrefabUse>& uses,
                        std::vector<std::uint64_t>& keys) {
    const bool inherits_name = scene::uses_prefab(root) && (root.given & scene::given_name) == 0;
    keys.push_back(name_key(inherits_name ? uses.front().file->root_name : root.name));
    for (const scene::Override& item : root.rare->overrides) {
        if ((item.data->given & scene::given_name) != 0)
            keys.push_back(name_key(item.data->name));  // It may be the root's.
    }
}

}  // namespace

std::array<std::uint64_t, 2> reference_keys(std::string_view reference) {
    return {scene::id_hash(reference), name_key(reference)};
}

std::vector<std::uint64_t> entry_keys(const scene::Entry& entry, const std::vector<scene::PrefabUse>& uses,
                                      const scene::AuthoringTypes& types) {
    std::vector<std::uint64_t> keys;
    const scene::ObjectData& root = *entry.root;
    const auto add_reference = [&](const scene::Mention* mention) {
        if (mention == nullptr) return;
        for (const std::uint64_t key : reference_keys(mention->text)) keys.push_back(key);
    };
    add_reference(root.rare->parent);
    if (!root.has(scene::feature_parent) || root.has(scene::feature_absent)) add_root_name_keys(root, uses, keys);
    scene::for_each_with(root, scene::feature_id | scene::feature_references, [&](const scene::ObjectData& object) {
        if (object.rare->id != nullptr) keys.push_back(scene::id_hash(object.rare->id->text));
        for (const scene::Component& component : object.components()) {
            for_each_leaf(*types[component.type].type, component.value, holds_entities,
                          [&](const Type& leaf, const void* at) {
                              if (leaf.kind == Kind::entity) add_reference(load<const scene::Mention*>(at));
                          });
        }
    });
    for (const scene::PrefabUse& use : uses) {
        if (use.instances == 0 || use.file->leads_to_entity_prefab) keys.push_back(entity_prefab_key);
    }
    if ((entry.tree_features & scene::feature_absent) != 0 ||
        std::ranges::any_of(entry.findings(), &scene::Finding::names_prefab))
        keys.push_back(entity_prefab_key);
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

void Islands::add(const scene::Entry* entry, std::vector<std::uint64_t> keys) {
    for (const std::uint64_t key : keys) holders_[key].push_back(entry);
    keys_[entry] = std::move(keys);
}

void Islands::remove(const EntrySet& entries, std::vector<std::uint64_t>& keys) {
    std::unordered_set<std::uint64_t> affected;
    for (const scene::Entry* entry : entries) {
        const auto known = keys_.find(entry);
        if (known == keys_.end()) continue;
        affected.insert(known->second.begin(), known->second.end());
        keys_.erase(known);
    }
    for (const std::uint64_t key : affected) {
        keys.push_back(key);
        const auto holders = holders_.find(key);
        std::erase_if(holders->second, [&](const scene::Entry* entry) { return entries.contains(entry); });
        if (holders->second.empty()) holders_.erase(holders);
    }
}

bool Islands::close(EntrySet& entries, std::vector<std::uint64_t> keys) const {
    const auto follow = [&](const scene::Entry* entry) {
        const std::vector<std::uint64_t>& own = keys_.at(entry);
        keys.insert(keys.end(), own.begin(), own.end());
    };
    for (const scene::Entry* entry : entries) follow(entry);
    std::unordered_set<std::uint64_t> seen;
    while (!keys.empty()) {
        const std::uint64_t key = keys.back();
        keys.pop_back();
        const auto holders = holders_.find(key);
        if (!seen.insert(key).second || holders == holders_.end()) continue;
        for (const scene::Entry* entry : holders->second) {
            if (entries.insert(entry).second) follow(entry);
        }
    }
    return seen.contains(entity_prefab_key);
}

std::vector<const scene::Entry*> in_file_order(const EntrySet& entries) {
    std::vector<const scene::Entry*> sorted(entries.begin(), entries.end());
    std::sort(sorted.begin(), sorted.end(), [](const auto* a, const auto* b) { return a->order < b->order; });
    return sorted;
}

}  // namespace bake::live
