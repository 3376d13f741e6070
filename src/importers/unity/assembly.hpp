#pragma once

#include <cstddef>
#include <span>

#include "importers/reporter.hpp"
#include "importers/unity/documents.hpp"
#include "importers/unity/graph.hpp"
#include "importers/unity/instance.hpp"

namespace bake::importers::unity {

/// Puts the file's own elements, which are the first `own_count`, and its instances under their objects and
/// parents, in Unity's order, and finds the roots.
void assemble(Graph& graph, std::size_t own_count, std::span<const Instance> instances, const UnityFile& file,
              Reporter& reporter);

}  // namespace bake::importers::unity
