#pragma once

#include <cstddef>
#include <cstdint>

#include "importers/unity/documents.hpp"
#include "importers/unity/graph.hpp"
#include "importers/unity/serialized.hpp"

namespace bake::importers::unity {

/// The prefab that an instance copies. Null for the record that a prefab from before 2018.3 keeps of itself.
inline const Value& source_prefab(const Value& instance) {
    return any_of(instance, {"m_SourcePrefab", "m_ParentPrefab"});
}

/// What an object of an instance is a copy of, and which instance it belongs to.
inline std::int64_t source_object_id(const Value& body) {
    return file_id(any_of(body, {"m_CorrespondingSourceObject", "m_PrefabParentObject"}));
}

inline std::int64_t instance_id(const Value& body) {
    return file_id(any_of(body, {"m_PrefabInstance", "m_PrefabInternal"}));
}

struct Instance {
    const Document* document = nullptr;
    const Graph* source = nullptr;
    std::size_t base = 0;  ///< Where the copy of the source's elements starts.

    const Value& changes(std::string_view key) const { return document->body["m_Modification"][key]; }
    std::size_t root() const { return base + source->roots.front(); }

    /// The copy of the element that has this id in the prefab, or no_index.
    std::size_t find(std::int64_t source_id) const {
        const std::size_t found = source->find(source_id);
        return found == no_index ? no_index : base + found;
    }
};

}  // namespace bake::importers::unity
