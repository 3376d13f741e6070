#include "live/ledger.hpp"

#include <algorithm>

namespace bake::live {
namespace {

bool lists(const std::vector<std::string>& paths, const std::string& path) {
    return std::find(paths.begin(), paths.end(), path) != paths.end();
}

}  // namespace

void Ledger::set_aside(Share& share) {
    set_aside_.push_back(std::exchange(share, {}));
    set_aside_.back().warnings.clear();
}

void Ledger::remove(std::span<const scene::Entry* const> entries) {
    for (const scene::Entry* entry : entries) {
        const auto share = shares_.find(entry);
        if (share == shares_.end()) continue;
        set_aside(share->second);
        shares_.erase(share);
        with_warnings_.erase(entry);
        with_files_.erase(entry);
    }
}

void Ledger::remove_all(bool keep_records) {
    for (auto& [entry, share] : shares_) set_aside(share);
    set_aside(entity_prefabs_);
    set_aside(world_);
    shares_.clear();
    with_warnings_.clear();
    with_files_.clear();
    prefab_warnings_.clear();
    if (keep_records) return;
    for (Share& share : set_aside_) share.records = {};
}

void Ledger::mark_readers(const std::string& path, ChangeTracker& tracker) const {
    if (lists(world_.files, path)) tracker.mark_everything();
    if (lists(entity_prefabs_.files, path)) tracker.mark_entity_prefabs();
    for (const scene::Entry* entry : with_files_) {
        if (lists(shares_.at(entry).files, path)) tracker.mark(entry);
    }
}

bool Ledger::is_read(const std::string& path) const {
    return lists(world_.files, path) || lists(entity_prefabs_.files, path) ||
           std::any_of(with_files_.begin(), with_files_.end(),
                       [&](const scene::Entry* entry) { return lists(shares_.at(entry).files, path); });
}

template <class Visit>
void Ledger::for_each_share(const Selection& selection, const Visit& visit) {
    for (const scene::Entry* entry : selection.entries) {
        if (const auto share = shares_.find(entry); share != shares_.end()) visit(share->second);
    }
    if (selection.has_entity_prefabs) visit(entity_prefabs_);
    visit(world_);
    for (Share& share : set_aside_) visit(share);
}

Ledger::Replaced Ledger::open(const Selection& selection) {
    Replaced replaced;
    for_each_share(selection, [&](Share& share) {
        pipeline::remember(replaced.memo, share.records);
        replaced.entity_ids.insert(replaced.entity_ids.end(), share.entity_ids.begin(), share.entity_ids.end());
        replaced.objects += share.objects;
        share.warnings.clear();
    });
    return replaced;
}

void Ledger::forget_prefab_warnings(const std::set<const scene::PrefabFile*>& changed) {
    for (const scene::PrefabFile* file : changed) prefab_warnings_.erase(file->source->path());
}

void Ledger::add_warnings(pipeline::PassRun& run) {
    std::map<std::string, std::vector<scene::Message>> current;
    for (const scene::PrefabFile& file : run.graph.files()) {
        std::vector<scene::Message>& warnings = current[file.source->path()];
        const auto linked = run.scene->prefab_messages().find(&file);
        if (linked != run.scene->prefab_messages().end()) {
            warnings = linked->second;
            std::erase_if(warnings, [](const scene::Message& message) { return message.severity == Severity::error; });
        } else {
            warnings = std::move(prefab_warnings_[file.source->path()]);
        }
    }
    prefab_warnings_ = std::move(current);
    const auto add = [&](const std::vector<scene::Message>& warnings) {
        for (const scene::Message& warning : warnings) run.messages.add(warning);
    };
    for (const auto& [path, warnings] : prefab_warnings_) add(warnings);
    for (const scene::Entry* entry : with_warnings_) add(shares_.at(entry).warnings);
    add(entity_prefabs_.warnings);
}

void Ledger::commit(const Selection& selection, pipeline::PassRun& run) {
    const scene::Scene& scene = *run.scene;
    const world::Storage& storage = run.pass->storage;
    std::vector<Share> fresh(selection.entries.size());
    Share entity_prefabs;
    Share world;
    std::vector<Share*> by_tree(storage.trees.size(), &world);
    for (std::size_t position = 0; position < fresh.size(); ++position) {
        const std::uint32_t root = scene.entry_root(position);
        if (root != scene::no_object && scene[root].parent == scene::no_object)
            by_tree[storage.rows[root].tree] = &fresh[position];
    }
    for (std::size_t index = 0; index < by_tree.size(); ++index) {
        const world::Tree& tree = storage.trees[index];
        Share& share = *(tree.is_entity_prefab ? by_tree[index] = &entity_prefabs : by_tree[index]);
        share.objects += tree.end - tree.first;
        storage.for_each_row(tree, [&](const world::Row& row) {
            if (row.is_kept) share.entity_ids.push_back(row.id());
        });
    }
    const auto share_of = [&](std::uint32_t object) -> Share& {
        return object == world::no_owner ? world : *by_tree[storage.rows[object].tree];
    };
    for (const pipeline::Worker& worker : run.pass->workers) {
        for (const auto& [object, bytes] : worker.records) share_of(object).records += bytes;
        for (const auto& [object, path] : worker.files) {
            if (!lists(share_of(object).files, path)) share_of(object).files.push_back(path);
        }
    }
    for (scene::Message& warning : run.own_messages) {
        share_of(warning.subject != 0 ? scene.find(warning.subject) : world::no_owner)
            .warnings.push_back(std::move(warning));
    }

    for_each_share(selection, [&](const Share& share) {
        objects_ -= share.objects;
        entities_ -= share.entity_ids.size();
    });
    objects_ += scene.size();
    entities_ += run.filtered->entities.size();
    for (std::size_t position = 0; position < fresh.size(); ++position) {
        const scene::Entry* entry = selection.entries[position];
        Share& share = shares_[entry] = std::move(fresh[position]);
        share.records.shrink_to_fit();
        with_warnings_.erase(entry);
        with_files_.erase(entry);
        if (!share.warnings.empty()) with_warnings_.insert(entry);
        if (!share.files.empty()) with_files_.insert(entry);
    }
    if (selection.has_entity_prefabs) entity_prefabs_ = std::move(entity_prefabs);
    world_ = std::move(world);
    set_aside_ = std::vector<Share>();
}

pipeline::Memo Ledger::memo() const {
    pipeline::Memo result;
    for (const auto& [entry, share] : shares_) pipeline::remember(result, share.records);
    pipeline::remember(result, entity_prefabs_.records);
    pipeline::remember(result, world_.records);
    return result;
}

}  // namespace bake::live
