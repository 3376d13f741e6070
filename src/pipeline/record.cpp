#include "pipeline/record.hpp"

#include "core/text.hpp"

namespace bake::pipeline {

std::string describe(const Read& read) {
    switch (read.kind) {
        case ReadKind::setting: return "the setting " + quote(read.argument);
        case ReadKind::file: return "the file " + quote(read.argument);
        case ReadKind::published: return "the published " + std::string(read.argument);
        case ReadKind::type_exists: return "the definition of a type";
        case ReadKind::own_component: return "its component";
        case ReadKind::components: return "the " + std::string(read.argument) + " components";
        case ReadKind::name: return "the name";
        case ReadKind::tag: return "the tag";
        case ReadKind::layer: return "the layer";
        case ReadKind::active: return "the active flag";
        case ReadKind::active_in_hierarchy: return "the inherited active flag";
        case ReadKind::is_static: return "the static flag";
        case ReadKind::local_pose: return "the local pose";
        case ReadKind::world_pose: return "the world pose";
        case ReadKind::world_axes: return "the world rotation and scale";
        case ReadKind::relative_pose: return "the relative pose";
        case ReadKind::parent: return "the parent";
        case ReadKind::children: return "the children";
        case ReadKind::exists: return "the presence";
        case ReadKind::structure: return "the hierarchy";
        case ReadKind::usage: return "the transform usage";
        case ReadKind::section: return "the section";
        case ReadKind::values: return std::string(read.argument);
    }
    return {};
}

}  // namespace bake::pipeline
