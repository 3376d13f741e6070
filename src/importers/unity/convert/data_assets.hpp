#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "importers/unity/link/linked_file.hpp"

namespace bake::importers::unity {

/// The ScriptableObjects that fields refer to. Each file is read once, and so becomes an input.
class DataAssets {
public:
    DataAssets(const LinkedFile& scene, Context& context) : scene_(scene), context_(context) {}

    /// The object that a reference leads to. The error says why there is none.
    Result<const Value*> find(const Value& reference);

private:
    struct File {
        Pages bytes;
        UnityFile parsed;
        std::string problem;
        std::unordered_map<std::int64_t, const Document*> documents;
        std::unordered_map<std::int64_t, Value> bodies;
    };

    File& open(const std::string& path);

    const LinkedFile& scene_;
    Context& context_;
    std::map<std::string, File> files_;  ///< By their paths in the project.
};

}  // namespace bake::importers::unity
