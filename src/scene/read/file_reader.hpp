#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/read/fragment.hpp"

namespace bake::scene {

/// The entries of an earlier version of the text.
struct EarlierText {
    std::string_view text{};
    std::span<Entry* const> entries{};
};

struct FileContents {
    struct Item {
        Entry* entry;  ///< A new one, or an earlier one whose text is still there.
        std::uint32_t begin;
    };

    std::optional<std::string> name;
    std::vector<Item> items;
    std::uint32_t list_end = 0;     ///< Where the bracket that closes "gameObjects" stands.
    std::vector<Finding> findings;  ///< Those outside the entries.
};

/// Reads a whole scene file. New entries go into `fragment`. Throws json::SyntaxError if nothing can be used.
FileContents read_file_contents(const ReadContext& context, std::string_view text, EarlierText earlier,
                                unsigned threads, Fragment& fragment);

/// Reads the fragment's own text as one entry. Throws json::SyntaxError.
void read_lone_entry(const ReadContext& context, Fragment& fragment);

}  // namespace bake::scene
