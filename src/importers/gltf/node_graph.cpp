#include "importers/gltf/node_graph.hpp"

#include "core/text.hpp"
#include "importers/hierarchy.hpp"
#include "text/wording.hpp"

namespace bake::importers::gltf {
namespace {

std::string node_text(const NodeGraph& graph, std::size_t node) {
    return "node " + std::to_string(node) + " (" + quote(graph.names[node]) + ")";
}

/// `parents` may hold cycles of their own.
bool is_above(std::size_t ancestor, std::size_t node, std::span<const std::size_t> parents) {
    for (std::size_t steps = 0; node != no_index && steps <= parents.size(); ++steps, node = parents[node]) {
        if (node == ancestor) return true;
    }
    return false;
}

/// Gives each node's parent.
std::vector<std::size_t> link_nodes(const Part& root, NodeGraph& graph, Reporter& reporter) {
    const std::size_t count = graph.names.size();
    std::vector<std::size_t> parents(count, no_index);
    graph.children.resize(count);
    for (std::size_t parent = 0; parent < count; ++parent) {
        const Part node = node_part(root, parent, reporter);
        for (const Value& entry : node.list("children")) {
            const std::size_t child = node.index(entry, count, "node");
            if (parents[child] == parent) node.fail("it lists " + node_text(graph, child) + " twice");
            if (parents[child] != no_index) {
                const std::string second = node_text(graph, parent);
                root.fail(node_text(graph, child) + " has two parents: " + node_text(graph, parents[child]) + " and " +
                          second + (is_above(child, parent, parents) ? ", which makes a cycle" : ""));
            }
            parents[child] = parent;
            graph.children[parent].push_back(child);
        }
    }
    return parents;
}

/// Some exporters list a node whose parent is outside the scene, which makes it a root. Others list children too.
std::vector<std::size_t> scene_roots(const Part& scene, const NodeGraph& graph) {
    std::vector<std::size_t> roots;
    std::vector<bool> listed(graph.names.size());
    for (const Value& entry : scene.list("nodes")) {
        const std::size_t node = scene.index(entry, listed.size(), "node");
        if (listed[node]) scene.fail("it lists " + node_text(graph, node) + " twice");
        listed[node] = true;
        roots.push_back(node);
    }
    std::vector<bool> is_below_listed(listed.size());
    for (std::vector<std::size_t> waiting = roots; !waiting.empty();) {
        const std::size_t node = waiting.back();
        waiting.pop_back();
        for (const std::size_t child : graph.children[node]) {
            is_below_listed[child] = true;
            if (!listed[child]) waiting.push_back(child);
        }
    }
    std::erase_if(roots, [&](std::size_t node) { return is_below_listed[node]; });
    return roots;
}

std::vector<std::size_t> choose_roots(const Part& root, const NodeGraph& graph, std::span<const std::size_t> parents,
                                      Reporter& reporter) {
    const std::span<const Value> scenes = root.list("scenes");
    if (!scenes.empty()) {
        const std::size_t chosen = root.has("scene") ? root.index(root["scene"], scenes.size(), "scene") : 0;
        const Part scene(scenes[chosen], "scene " + std::to_string(chosen), reporter);
        if (scenes.size() > 1)
            scene.warn("only this one of the file's " + counted(scenes.size(), "scene") + " is baked");
        return scene_roots(scene, graph);
    }
    if (root.has("scene")) root.index(root["scene"], 0, "scene");
    root.warn(parents.empty() ? "the file has no scene and no nodes"
                              : "the file has no scene, so all its nodes are baked");
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < parents.size(); ++node) {
        if (parents[node] == no_index) roots.push_back(node);
    }
    return roots;
}

}  // namespace

Part node_part(const Part& root, std::size_t node, Reporter& reporter) {
    return {root["nodes"].items[node], "node " + std::to_string(node), reporter};
}

NodeGraph read_node_graph(const Part& root, Reporter& reporter) {
    NodeGraph graph;
    const std::size_t count = root.list("nodes").size();
    for (std::size_t node = 0; node < count; ++node) {
        const std::string name = node_part(root, node, reporter).text("name");
        graph.names.push_back(name.empty() ? "node" + std::to_string(node) : name);
    }
    const std::vector<std::size_t> parents = link_nodes(root, graph, reporter);
    if (const std::vector<std::size_t> cycle = find_cycle(parents); !cycle.empty()) {
        root.fail("a cycle of parents: " + cycle_text(cycle, [&](std::size_t node) { return node_text(graph, node); }));
    }
    graph.roots = choose_roots(root, graph, parents, reporter);
    graph.in_scene = graph.roots;
    for (std::size_t i = 0; i < graph.in_scene.size(); ++i) {
        const std::vector<std::size_t>& children = graph.children[graph.in_scene[i]];
        graph.in_scene.insert(graph.in_scene.end(), children.begin(), children.end());
    }
    if (graph.in_scene.size() < count && root.list("scenes").size() == 1) {
        root.warn("not baked: " + counted(count - graph.in_scene.size(), "node") + " outside the scene");
    }
    return graph;
}

}  // namespace bake::importers::gltf
