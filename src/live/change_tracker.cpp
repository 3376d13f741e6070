#include "live/change_tracker.hpp"

#include <algorithm>

namespace bake::live {
namespace {

std::vector<scene::PrefabUse> uses_of(const scene::Entry* entry) {
    return scene::find_prefab_uses({&entry, 1});
}

}  // namespace

void ChangeTracker::apply(const scene::SourceFile::Changes& changes) {
    for (const scene::Entry* entry : changes.added) {
        changed_.insert(entry);
        unkeyed_.insert(entry);
        for (const scene::PrefabUse& use : uses_of(entry)) prefab_users_[use.path].insert(entry);
    }
    for (const scene::Entry* entry : changes.removed) {
        changed_.erase(entry);
        unkeyed_.erase(entry);
        for (const scene::PrefabUse& use : uses_of(entry)) {
            const auto users = prefab_users_.find(use.path);
            if (users != prefab_users_.end() && users->second.erase(entry) != 0 && users->second.empty()) {
                prefab_users_.erase(users);
            }
        }
    }
    islands_.remove({changes.removed.begin(), changes.removed.end()}, changed_keys_);
    entry_count_ += changes.added.size() - changes.removed.size();
}

std::set<const scene::PrefabFile*> ChangeTracker::find_changed_prefabs(const scene::PrefabGraph& graph) {
    std::set<const scene::PrefabFile*> changed;
    std::map<std::string, std::shared_ptr<const scene::SourceFile>> sources;
    for (const auto& [path, file] : graph.by_path()) {
        if (prefab_sources_[path] != file->source) changed.insert(file);
        sources[path] = file->source;
    }
    prefab_sources_ = std::move(sources);
    for (std::size_t before = 0; changed.size() != before;) {
        before = changed.size();
        for (const scene::PrefabFile& file : graph.files()) {
            const auto is_changed = [&](const scene::PrefabUse& use) { return changed.contains(use.file); };
            if (std::any_of(file.uses.begin(), file.uses.end(), is_changed)) changed.insert(&file);
        }
    }
    return changed;
}

std::set<const scene::PrefabFile*> ChangeTracker::refresh(scene::PrefabGraph& graph) {
    if (!prefab_users_.empty()) {
        // New entries go first, so that an error names the use that was just written.
        std::vector<const scene::Entry*> samples = in_file_order(unkeyed_);
        for (const auto& [path, users] : prefab_users_) samples.push_back(*users.begin());
        std::vector<scene::PrefabUse> uses = scene::find_prefab_uses(samples);
        graph.add(uses);
    }
    std::set<const scene::PrefabFile*> changed = find_changed_prefabs(graph);
    for (const auto& [path, users] : prefab_users_) {
        if (!changed.contains(graph.find(path))) continue;
        changed_.insert(users.begin(), users.end());
        unkeyed_.insert(users.begin(), users.end());
    }
    islands_.remove(unkeyed_, changed_keys_);
    for (const scene::Entry* entry : std::exchange(unkeyed_, {})) {
        std::vector<scene::PrefabUse> uses = uses_of(entry);
        graph.add(uses);
        islands_.add(entry, entry_keys(*entry, uses, types_));
    }
    return changed;
}

Selection ChangeTracker::select(const scene::SourceFile& file) const {
    if (is_everything_changed_) return {file.entries(), true, true};
    EntrySet entries = changed_;
    const bool has_entity_prefabs = islands_.close(entries, changed_keys_);
    const bool is_everything = entries.size() == entry_count_;
    return {in_file_order(entries), has_entity_prefabs || is_everything, is_everything};
}

std::vector<const scene::Entry*> ChangeTracker::around(std::span<const std::string_view> references) const {
    std::vector<std::uint64_t> keys;
    for (const std::string_view reference : references) {
        for (const std::uint64_t key : reference_keys(reference)) keys.push_back(key);
    }
    EntrySet entries;
    islands_.close(entries, std::move(keys));
    return in_file_order(entries);
}

void ChangeTracker::clear() {
    changed_ = EntrySet();
    changed_keys_ = {};
    is_everything_changed_ = false;
}

}  // namespace bake::live
