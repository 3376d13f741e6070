#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "importers/reporter.hpp"
#include "importers/value.hpp"
#include "scene/read/importer.hpp"

namespace bake::importers {

/// The objects of a source file, asked for one at a time, parents first.
class ObjectTree {
public:
    struct Object {
        Value keys = Value::map();  ///< All but `id`, `parent` and `children`.
        std::string id{};
        std::string spare_id{};  ///< Unique in the file. Used if the object has no id and turns out to need one.
        std::string label{};     ///< How messages name the place, where there are no lines.
        std::vector<std::size_t> children{};
    };

    virtual ~ObjectTree() = default;
    virtual std::vector<std::size_t> roots() const = 0;
    virtual Object describe(std::size_t object) = 0;
};

/// A prefab with no root or several gets one, named after the file.
scene::ImportedScene write_scene(const scene::ImportRequest& request, ObjectTree& tree, Reporter& reporter);

}  // namespace bake::importers
