#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "scene/link_state.hpp"

namespace bake::scene {
namespace {

/// Within a prefab the root always has this id, so renaming it changes no other.
constexpr std::uint64_t prefab_root_id = 1;

/// Counts siblings by name.
class NameCounter {
public:
    std::uint32_t next(std::uint64_t name) {
        if (size_ < few_.size()) {
            std::uint32_t count = 0;
            for (std::size_t index = 0; index < size_; ++index) count += few_[index] == name ? 1U : 0U;
            few_[size_++] = name;
            return count;
        }
        if (many_.size() == 0) {
            for (const std::uint64_t earlier : few_) ++many_[earlier];
        }
        return many_[name]++;
    }

private:
    std::array<std::uint64_t, 12> few_{};
    std::size_t size_ = 0;
    FlatMap<std::uint32_t> many_;
};

void identify_siblings(Hierarchy& hierarchy, std::uint32_t begin, std::uint32_t end, const Object* parent) {
    NameCounter names;
    for (std::uint32_t index = begin; index < end; index = hierarchy.objects[index].end) {
        Object& object = hierarchy.objects[index];
        const std::uint64_t name = hash_text(object.data->name);
        const std::uint32_t position = names.next(name);
        if (object.source != 0) {
            object.id = hash_mix(hierarchy.objects[hierarchy.now_at(object.instance->first)].id, object.id);
        } else if (object.id == 0) {
            object.id = hash_mix(hash_mix(parent != nullptr ? parent->id : 0, name), position);
        }
        object.id = std::max<std::uint64_t>(object.id, 1);
        object.is_absent |= parent != nullptr && parent->is_absent;
    }
}

}  // namespace

void assign_stable_ids(LinkState& state) {
    Hierarchy& hierarchy = state.hierarchy;
    if (state.is_template) hierarchy.objects[0].id = prefab_root_id;
    identify_siblings(hierarchy, 0, hierarchy.scene_size, nullptr);

    constexpr std::uint32_t grain = 16384;
    std::vector<std::uint32_t> cuts{0};
    for (std::uint32_t root = 0; root < hierarchy.size(); root = hierarchy.objects[root].end) {
        if (root - cuts.back() >= grain) cuts.push_back(root);
    }
    cuts.push_back(hierarchy.size());
    parallel_for(state.threads, cuts.size() - 1, [&](std::size_t part, unsigned) {
        for (std::uint32_t index = cuts[part]; index < cuts[part + 1]; ++index) {
            const Object& object = hierarchy.objects[index];
            if (object.end > index + 1) identify_siblings(hierarchy, index + 1, object.end, &object);
        }
    });
}

}  // namespace bake::scene
