#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "bake/core/result.hpp"
#include "importers/gltf/document.hpp"
#include "scene/read/importer.hpp"

namespace bake::importers::gltf {

/// Opens a file's buffers when they are first needed.
class Buffers {
public:
    Buffers(const Document& document, const scene::ImportRequest& request) : document_(document), request_(request) {}

    /// The bytes of a buffer view. An Error says why they are not to be had, which is no fault of the file.
    Result<std::string_view> view_bytes(const Part& root, const Part& view);

private:
    Result<std::string_view> contents(const Part& buffer, bool is_first);
    Result<std::string> load(const Part& buffer, const std::string& uri) const;

    const Document& document_;
    const scene::ImportRequest& request_;
    std::map<const Value*, Result<std::string>> loaded_;
};

}  // namespace bake::importers::gltf
