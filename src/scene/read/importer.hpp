#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/diagnostic.hpp"
#include "bake/reflect/type.hpp"
#include "inputs/input_log.hpp"

namespace bake::scene {

/// Where a stretch of an imported scene came from, so that later messages point at the file that the user edits.
struct Origin {
    std::uint32_t offset = 0;  ///< In ImportedScene::json. The stretch ends where the next one starts.
    std::uint32_t file = 0;    ///< An index into ImportedScene::files.
    std::uint32_t line = 0;    ///< 0 if the format has no useful lines.
    std::string label{};       ///< Such as "node 12". It starts the message.
};

struct ImportedScene {
    std::string json;  ///< A whole scene file, with its "name".
    std::vector<std::string> files;
    std::vector<Origin> origins;  ///< By rising offset.
};

struct ImportRequest {
    std::string path;
    std::string_view bytes;  ///< The file as saved, padded.
    std::string json_path;   ///< Paths in the JSON are relative to the folder of this file.
    bool as_prefab = false;  ///< The result must have exactly one root.
    /// The authoring type of that name or alias, ignoring case, or null.
    std::function<const Type*(std::string_view)> find_type;
    InputLog& inputs;  ///< Every other file and folder is read through this.
    Diagnostics& diagnostics;
    std::string asset_root{};
};

/// Turns another program's scene file into scene JSON. One object serves many threads and scenes.
class Importer {
public:
    virtual ~Importer() = default;

    /// `extension` is in lower case, with its dot.
    virtual bool handles(std::string_view extension) const = 0;

    /// Gives nothing only after reporting an error.
    virtual std::optional<ImportedScene> import_scene(const ImportRequest& request) const = 0;

    /// The file's path within the project that it belongs to, if its format has projects.
    virtual std::optional<std::string> path_in_project(const std::string& /*path*/, InputLog& /*inputs*/) const {
        return std::nullopt;
    }
};

}  // namespace bake::scene
