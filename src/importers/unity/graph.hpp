#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "importers/hierarchy.hpp"
#include "importers/value.hpp"

namespace bake::importers::unity {

/// From one element to another. It stays true when a prefab's elements are copied into an instance.
using Offset = std::ptrdiff_t;

inline Offset offset_between(std::size_t from, std::size_t to) {
    return static_cast<Offset>(to - from);
}

inline std::size_t at_offset(std::size_t from, Offset offset) {
    return from + static_cast<std::size_t>(offset);
}

struct Element {
    enum class Role : std::uint8_t {
        object,
        transform,
        component,
        hidden,  ///< Anything below the root of a model or of a missing prefab.
        stale,   ///< Something that an instance refers to and its prefab does not hold.
    };

    Role role = Role::component;
    bool removed = false;
    /// An object's parent, the object of a component, or the root of the instance around the rest. 0 for none.
    Offset owner = 0;
    /// Shared by all instances until one overrides it. Its key is the class name.
    std::shared_ptr<Value> body{};

    std::string id{};  ///< Of an object, like all that follows.
    Offset transform = 0;
    std::vector<Offset> components{};
    std::vector<Offset> children{};
};

/// The objects and components of one file, with its prefab instances expanded.
struct Graph {
    std::vector<Element> elements;
    std::vector<std::size_t> roots;
    std::unordered_map<std::int64_t, std::size_t> by_file_id;
    std::size_t fallback = no_index;  ///< What any other file id means.

    std::size_t find(std::int64_t file_id) const {
        const auto found = by_file_id.find(file_id);
        return found == by_file_id.end() ? fallback : found->second;
    }

    std::size_t object_of(std::size_t index) const {
        return elements[index].role == Element::Role::object ? index : at_offset(index, elements[index].owner);
    }
};

/// Once its file is linked, a reference within the file is a map with one of these keys. No C# field has such a name.
inline constexpr std::string_view link_key = "&offset";     ///< From the element that holds it.
inline constexpr std::string_view embedded_key = "&asset";  ///< The name of a mesh or material saved in the file.
inline constexpr std::string_view dangling_key = "&dangling";

/// The text of a list whose length is unknown.
inline constexpr std::string_view open_ended = "open-ended";

}  // namespace bake::importers::unity
