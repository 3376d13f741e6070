#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "live/change_tracker.hpp"
#include "pipeline/pass_run.hpp"

namespace bake::live {

/// What the last good pass left behind, filed under the entry whose tree it came from, so that a later pass can take
/// the part of it that it replaces.
class Ledger {
public:
    /// What a selection replaces.
    struct Replaced {
        pipeline::Memo memo;
        std::vector<std::uint64_t> entity_ids;
        std::size_t objects = 0;
    };

    /// Sets aside what belonged to entries that are gone.
    void remove(std::span<const scene::Entry* const> entries);
    /// Likewise for all entries, and drops the records unless `keep_records`.
    void remove_all(bool keep_records);

    /// Marks whatever had a baker or system read that file.
    void mark_readers(const std::string& path, ChangeTracker& tracker) const;
    bool is_read(const std::string& path) const;

    /// Drops the selection's warnings, which the pass will give anew.
    Replaced open(const Selection& selection);

    /// Adds to the run's messages the warnings of all that it did not bake.
    void add_warnings(pipeline::PassRun& run);
    void forget_prefab_warnings(const std::set<const scene::PrefabFile*>& changed);

    /// Files the results of a good pass.
    void commit(const Selection& selection, pipeline::PassRun& run);

    /// All the records.
    pipeline::Memo memo() const;

    std::size_t objects() const { return objects_; }
    std::size_t entities() const { return entities_; }

private:
    struct Share {
        std::string records;
        std::vector<std::uint64_t> entity_ids;
        std::vector<scene::Message> warnings;
        std::vector<std::string> files;
        std::size_t objects = 0;
    };

    template <class Visit>
    void for_each_share(const Selection& selection, const Visit& visit);
    void set_aside(Share& share);

    std::unordered_map<const scene::Entry*, Share> shares_;
    Share entity_prefabs_;
    Share world_;  ///< Of world systems, and of the entities that they create.
    std::vector<Share> set_aside_;
    EntrySet with_warnings_;
    EntrySet with_files_;
    std::map<std::string, std::vector<scene::Message>> prefab_warnings_;  ///< By canonical path.
    std::size_t objects_ = 0;
    std::size_t entities_ = 0;
};

}  // namespace bake::live
