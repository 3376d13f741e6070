#include <algorithm>
#include <iterator>

#include "core/parallel.hpp"
#include "reflect/value_memory.hpp"
#include "scene/link/link_state.hpp"

namespace bake::scene {
namespace {

class ReferenceLinker {
public:
    ReferenceLinker(const LinkState& state, const Lookup& lookup, Arena& memory)
        : state_(state), lookup_(lookup), memory_(memory) {}

    const ObjectData* link(std::uint32_t index) {
        const Object& object = state_.hierarchy.objects[index];
        ObjectData& data = *memory_.make(*object.data);
        const std::span components = memory_.copy_all(data.components());
        for (Component& component : components) {
            const Type& type = *state_.types[component.type].type;
            if (!type.has_entities) continue;
            std::byte* value = component.copy_value(type, memory_);
            for (const Field& field : type.fields) {
                const Site site{index, component, type, field};
                rewrite_leaves(
                    *field.type, value + field.offset, memory_, holds_entities, [&](const Type& leaf, void* at) {
                        const auto bits = load<std::uint64_t>(at);
                        if (bits != 0)
                            store(at, leaf.kind == Kind::prefab ? link_prefab(bits) : link_entity(bits, site));
                    });
            }
            component.value = value;
        }
        data.first_component = components.data();
        return &data;
    }

    std::vector<Message> messages;
    std::vector<LinkState::Failure> failures;

private:
    struct Site {
        std::uint32_t object;
        const Component& component;
        const Type& type;
        const Field& field;
    };

    static const Mention& mention_at(std::uint64_t bits) { return *load<const Mention*>(&bits); }

    std::string prefix(const Site& site) const {
        return "object " + quote(state_.hierarchy.path(site.object)) + ": field " +
               quote(site.type.name + "." + site.field.name) + ": ";
    }

    std::uint64_t link_prefab(std::uint64_t bits) const {
        if (state_.is_template) return bits;
        return state_.graph.find(mention_at(bits).text)->entity_id;
    }

    std::uint64_t link_entity(std::uint64_t bits, const Site& site) {
        const Hierarchy& hierarchy = state_.hierarchy;
        std::uint32_t target = no_object;
        if ((bits & 1U) != 0) {
            target =
                hierarchy.now_at(hierarchy.objects[site.object].instance->first + static_cast<std::uint32_t>(bits / 2));
            if (hierarchy.objects[target].is_absent) {
                messages.push_back(
                    {Severity::warning,
                     hierarchy.objects[target].data->place(),
                     prefix(site) + "it is now null, since an override leaves out " + quote(hierarchy.path(target)),
                     {},
                     hierarchy.objects[site.object].id});
                return 0;
            }
        } else {
            const Mention& mention = mention_at(bits);
            const Match match = lookup_.find(mention.text);
            if (match.present != 1) {
                failures.push_back({{site.component.fragment, mention.offset}, prefix(site), mention.text, nullptr});
                return 0;
            }
            target = match.object;
        }
        return state_.is_template ? std::uint64_t{target} * 2 + 1 : hierarchy.objects[target].id;
    }

    const LinkState& state_;
    const Lookup& lookup_;
    Arena& memory_;
};

}  // namespace

void link_references(LinkState& state, const Lookup& lookup) {
    if ((state.features & (feature_references | feature_prefab)) == 0) return;
    const PageArray<Object>& objects = state.hierarchy.objects;
    constexpr std::size_t grain = 16384;
    std::vector<std::optional<ReferenceLinker>> parts(objects.size() / grain + 1);
    // Other threads read the objects' names, so their new data is put in place afterwards.
    const PageArray<const ObjectData*> linked(objects.size());
    parallel_ranges(state.threads, objects.size(), grain, [&](std::size_t begin, std::size_t end, unsigned worker) {
        ReferenceLinker& part = parts[begin / grain].emplace(state, lookup, state.memory[worker]);
        for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
            if (objects[index].data->has(feature_references) && !objects[index].is_absent)
                linked[index] = part.link(index);
        }
    });
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (linked[index] != nullptr) objects[index].data = linked[index];
    }
    for (auto& part : parts) {
        if (!part) continue;
        std::move(part->messages.begin(), part->messages.end(), std::back_inserter(state.messages));
        std::move(part->failures.begin(), part->failures.end(), std::back_inserter(state.failures));
    }
}

}  // namespace bake::scene
