#pragma once

#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "importers/gltf/node_ids.hpp"

namespace bake::importers::gltf {

/// Finds the node that a property means, and spells it as a scene's reference. Each instance of a collection repeats
/// the names of its objects, so the search goes outward from the referrer. Thread-safe.
class References {
public:
    /// `holder` is the name of the root that is added above the scene's own, if there is one.
    References(const NodeGraph& graph, const NodeIds& ids, std::optional<std::string> holder)
        : graph_(graph), ids_(ids), holder_(std::move(holder)) {}

    struct Found {
        std::string reference;
        bool is_tie = false;  ///< Several nodes are equally near, so `reference` is as it was written.
    };
    /// `text` is an id, a name or a path.
    Found by_text(std::string_view text, std::size_t referrer);
    /// Nothing if no node has that name.
    std::optional<Found> by_name(std::string_view name, std::size_t referrer);
    std::string to(std::size_t node);

    /// For the targets that no path could name, the ids that their references use.
    const std::map<std::size_t, std::string>& wanted_ids() const { return wanted_ids_; }

private:
    struct Spot {
        std::size_t begin = 0;  ///< The node and all below it are this part of NodeGraph::in_scene().
        std::size_t end = 0;
        std::size_t depth = 0;
        std::size_t jump = no_index;  ///< An ancestor, chosen so that any other is a few jumps and steps away.
        std::uint64_t path = 0;
    };
    struct Nearest {
        std::size_t node = no_index;
        bool is_tie = false;
    };
    using Matches = std::vector<std::size_t>;  ///< Rising positions in NodeGraph::in_scene().

    void index();
    Nearest nearest(const Matches& matches, std::size_t referrer);
    Found spell(Nearest found, std::string_view text);
    Found by_path(std::string_view path, std::size_t referrer);
    std::string path_of(std::size_t node) const;

    const NodeGraph& graph_;
    const NodeIds& ids_;
    std::optional<std::string> holder_;

    std::once_flag is_indexed_;
    std::vector<Spot> spots_;
    std::unordered_map<std::string_view, Matches> by_name_;
    std::unordered_map<std::string_view, Matches> by_written_id_;
    std::unordered_map<std::uint64_t, Nearest> by_path_;

    std::mutex mutex_;
    std::map<std::pair<const Matches*, std::size_t>, Nearest> nearest_below_;
    std::map<std::size_t, std::string> wanted_ids_;
};

}  // namespace bake::importers::gltf
