#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "importers/reporter.hpp"
#include "importers/value.hpp"

namespace bake::importers::unity {

/// One serialised object.
struct Document {
    std::int64_t id = 0;
    bool stripped = false;  ///< It only stands for an object inside a prefab instance.
    Value body{};           ///< A map whose key is the class name, such as "Transform".

    bool is(std::string_view class_name) const { return body.key == class_name; }
};

struct UnityFile {
    std::vector<Document> documents;
    std::uint32_t number = 0;  ///< As in a Place.
    bool ends_mid_line = false;
};

/// Of a class that is not `wanted`, only the fields that all components share are read: embedded meshes and
/// particle systems are most of many files.
UnityFile read_documents(std::string_view bytes, std::uint32_t file,
                         const std::function<bool(std::string_view)>& wanted, Reporter& reporter);

}  // namespace bake::importers::unity
