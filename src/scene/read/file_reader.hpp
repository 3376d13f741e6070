#pragma once

#include <optional>

#include "core/arena.hpp"
#include "scene/read/fragment.hpp"

namespace bake::scene {

/// Where objects, and the strings and lists that baked components share with them, are kept: an arena for each thread.
struct ReadMemory {
    std::vector<Arena> objects;
    std::vector<Arena> strings;
};

struct FileContents {
    std::optional<std::string> name;
    std::vector<Entry> entries;
    ObjectData* frame = nullptr;  ///< Stands for the text around the entries, which are its children.
};

/// Reads the fragment's text as a whole scene file, and sets its findings. Throws json::SyntaxError.
FileContents read_file_contents(const ReadContext& context, Fragment& fragment, ReadMemory& memory);

/// Likewise for one object that is nested in `depth` others. If `is_left_out`, "when" leaves out one of those.
ObjectData& read_lone_object(const ReadContext& context, Fragment& fragment, ReadMemory& memory, unsigned depth,
                             bool is_left_out);

}  // namespace bake::scene
