#pragma once

// What the steps of linking one file share. They run in the order in which they are declared here.

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "scene/link/lookup.hpp"
#include "scene/link/prefab_graph.hpp"

namespace bake::scene {

/// A prefab file, linked once for all its instances. Its references hold (object index * 2 + 1).
struct Template {
    Hierarchy hierarchy;
    Lookup targets{hierarchy, Lookup::Paths::below_root};
};

struct EntityPrefabRoot {
    PrefabFile* file;
    std::uint64_t id;
    Place place;
};

struct LinkState {
    const AuthoringTypes& types;
    const PrefabGraph& graph;
    const std::map<const PrefabFile*, std::unique_ptr<Template>>& templates;
    std::span<const Entry* const> entries;
    std::span<const EntityPrefabRoot> entity_prefabs;
    bool is_template;
    unsigned threads;
    std::span<Arena> memory;  ///< One for each thread.
    Hierarchy& hierarchy;

    std::vector<std::uint32_t> entry_starts{};  ///< Each entry's root, by its index before any rearranging.
    unsigned features = 0;                      ///< Of all the objects, those from prefabs too.
    bool needs_arranging = false;
    std::vector<Message> messages{};

    /// References that did not resolve. Saying why is slow, so only the first few get their message.
    struct Failure {
        Place place;
        std::string prefix;
        std::string_view reference;
        const Lookup* lookup;  ///< Null for this file's own.
    };
    std::vector<Failure> failures{};
};

/// Copies the entries and the prefabs that they instantiate into the hierarchy, with their overrides.
void expand(LinkState& state);

/// Resolves "parent", and breaks each cycle after reporting it.
void attach_parents(LinkState& state);

/// Gives each object its stable id, and passes absence down.
void assign_stable_ids(LinkState& state);

/// Resolves the entity fields of components and, in a scene, their prefab fields.
void link_references(LinkState& state, const Lookup& lookup);

/// `base` with the keys that `patch` gives.
const ObjectData& merge(const ObjectData& base, const ObjectData& patch, const AuthoringTypes& types, Arena& memory);

}  // namespace bake::scene
