#include "world/storage.hpp"

namespace bake::world {

std::string Row::path() const {
    constexpr unsigned most_names = 40;
    std::string result(name.view());
    const Row* row = this;
    for (unsigned names = 1; row->parent != nullptr; ++names, row = row->parent) {
        if (names == most_names) return ".../" + result;
        result.insert(0, 1, row->extra != nullptr ? '#' : '/').insert(0, row->parent->name.view());
    }
    return result;
}

void Storage::attach(Row& extra) {
    if (extra.parent != nullptr) {
        extra.tree = extra.parent->tree;
    } else {
        extra.tree = static_cast<std::uint32_t>(trees.size());
        trees.emplace_back();
        if (blocks.empty()) blocks.emplace_back();
        blocks.back().end_tree = extra.tree + 1;
    }
    Tree& tree = trees[extra.tree];
    extra.extra->index = static_cast<std::uint32_t>(tree.size());
    tree.extras.push_back(&extra);
    extra.extra->is_attached = true;
    note_types(extra);
}

FlatMap<Row*> Storage::make_index() const {
    FlatMap<Row*> index(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (at + 16 < rows.size()) index.prefetch(rows[at + 16].id());
        index[rows[at].id()] = &rows[at];
    }
    for (const Tree& tree : trees) {
        for (Row* extra : tree.extras) index[extra->id()] = extra;
    }
    return index;
}

}  // namespace bake::world
