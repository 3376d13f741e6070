#include "importers/importers.hpp"

#include "importers/gltf/importer.hpp"

namespace bake::importers {

std::vector<std::unique_ptr<scene::Importer>> make_importers(const std::map<std::string, std::string>&) {
    std::vector<std::unique_ptr<scene::Importer>> importers;
    importers.push_back(gltf::make_importer());
    return importers;
}

}  // namespace bake::importers
