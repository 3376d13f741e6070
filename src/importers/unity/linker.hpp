#pragma once

#include <string>
#include <vector>

#include "importers/unity/context.hpp"
#include "importers/unity/documents.hpp"
#include "importers/unity/graph.hpp"
#include "importers/unity/instance.hpp"
#include "importers/unity/property_path.hpp"

namespace bake::importers::unity {

/// Joins the documents of a file, whose bodies it takes, and copies of its instances' sources into one graph.
/// `project_path` names the file in the names of the assets that it embeds.
Graph link_file(UnityFile& file, const std::string& project_path, std::vector<Instance> instances, Context& context,
                PropertyWriter& properties);

}  // namespace bake::importers::unity
