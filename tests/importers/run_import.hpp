#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/importers.hpp"

namespace bake::test {

/// Calls the importers as the scene reader does.
struct ImportRun {
    assets::ModelLibrary models{};
    std::vector<std::unique_ptr<scene::Importer>> importers = importers::make_importers({}, models);
    std::vector<TypePtr> types{};
    std::string json_path{};
    bool as_prefab = false;
    Diagnostics diagnostics{};
    std::vector<Input> inputs{};

    std::optional<scene::ImportedScene> operator()(const std::string& path, std::string_view bytes) {
        const auto find_type = [this](std::string_view name) -> const Type* {
            for (const TypePtr& type : types) {
                if (equal_ignoring_case(type->name, name)) return type.get();
            }
            return nullptr;
        };
        diagnostics.clear();
        InputLog log;
        std::optional<scene::ImportedScene> imported;
        for (const auto& importer : importers) {
            if (!importer->handles(file_extension(path))) continue;
            imported = importer->import_scene(
                {path, bytes, json_path.empty() ? path : json_path, as_prefab, find_type, log, diagnostics});
        }
        inputs = log.inputs();
        return imported;
    }
};

}  // namespace bake::test
