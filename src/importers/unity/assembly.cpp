#include "importers/unity/assembly.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/text.hpp"

namespace bake::importers::unity {
namespace {

using Role = Element::Role;

/// A child or component, and where it goes in its holder's list.
struct Placement {
    std::size_t holder;  ///< no_index for a root.
    std::size_t position;
    std::size_t member;

    std::array<std::size_t, 3> rank() const { return {holder, position, member}; }
};

class Assembler {
public:
    Assembler(Graph& graph, std::size_t own_count, std::span<const Instance> instances, const UnityFile& file,
              Reporter& reporter)
        : graph_(graph),
          own_count_(own_count),
          instances_(instances),
          file_(file),
          reporter_(reporter),
          listed_(graph.elements.size(), {no_index, no_index, no_index}) {
        if (std::ranges::is_sorted(file.documents, {}, &Document::id)) last_id_ = file.documents.back().id;
    }

    void run() {
        for_own(Role::transform, &Assembler::join_transform);
        for_own(Role::object, &Assembler::read_lists);
        read_root_order();
        for (const Instance& instance : instances_) read_insert_indices(instance);
        for_own(Role::component, &Assembler::place_component);
        for_own(Role::object, &Assembler::place_own_object);
        for (const Instance& instance : instances_) {
            for (const std::size_t root : instance.source->roots)
                place_object(instance.base + root, instance.changes("m_TransformParent"));
        }
        insert_all();
        refuse_cycles();
    }

private:
    Element& at(std::size_t index) const { return graph_.elements[index]; }
    const Value& transform_of(std::size_t object) const { return *at(at_offset(object, at(object).transform)).body; }
    std::string name_of(std::size_t object) const { return quote((*at(object).body)["m_Name"].text); }

    void for_own(Role role, void (Assembler::*step)(std::size_t)) {
        for (std::size_t index = 0; index < own_count_; ++index) {
            if (at(index).role == role) (this->*step)(index);
        }
    }

    /// Unity opens a file that a bad merge left with loose ends. One that was cut short must not pass for that:
    /// it ends within a line, or before ids that its rising order has yet to reach.
    void report_absent(const Value& reference, const std::string& what) {
        const std::string message = what + " (file id " + reference["fileID"].text + ") is not in the file";
        if (file_.ends_mid_line || file_id(reference) >= last_id_)
            reporter_.fail(reference.place, message + ", which looks truncated");
        reporter_.warn(reference.place, message + ", and is left out");
    }

    void join_transform(std::size_t index) {
        const Value& body = *at(index).body;
        const std::size_t object = graph_.find(file_id(body["m_GameObject"]));
        if (object == no_index || at(object).role != Role::object) {
            reporter_.fail(body.place, "this transform's GameObject is not in the file, which is truncated or damaged");
        }
        if (file_.ends_mid_line && !body["m_Father"].is_map())
            reporter_.fail(body.place, "the file is truncated inside this transform");
        // An instance may swap its prefab's Transform for a RectTransform.
        if (object < own_count_ && at(object).transform != 0)
            reporter_.fail(body.place, name_of(object) + " has two transforms");
        at(object).transform = offset_between(object, index);
        at(index).owner = offset_between(index, object);
    }

    void read_lists(std::size_t object) {
        const Value& body = *at(object).body;
        if (at(object).transform == 0) {
            reporter_.fail(body.place, name_of(object) + " has no transform: the file is truncated or damaged");
        }
        std::size_t position = 0;
        for (const Value& entry : body["m_Component"].elements()) {
            // The key is "component", or in older files a class id.
            const Value& reference = entry.items.size() == 1 && entry.items[0].is_map() ? entry.items[0] : entry;
            const std::size_t component = find_listed(reference, "a component of ", object);
            if (component != no_index && at(component).role == Role::component)
                listed_[component] = {object, position++, component};
        }
        for (const Value& reference : transform_of(object)["m_Children"].elements()) {
            const std::size_t transform = find_listed(reference, "a child of ", object);
            if (transform == no_index || at(transform).role != Role::transform) continue;
            const std::size_t child = graph_.object_of(transform);
            if (listed_[child].holder != no_index && listed_[child].holder != object) {
                reporter_.fail(reference.place, name_of(child) + " has two parents: " + name_of(listed_[child].holder) +
                                                    " and " + name_of(object));
            }
            listed_[child] = {object, position++, child};
        }
    }

    std::size_t find_listed(const Value& reference, const char* what, std::size_t object) {
        if (file_id(reference) == 0) return no_index;
        const std::size_t found = graph_.find(file_id(reference));
        if (found == no_index) report_absent(reference, what + name_of(object));
        return found;
    }

    /// Since 2022.2. Before, each root had an m_RootOrder.
    void read_root_order() {
        std::unordered_map<std::int64_t, std::size_t> instance_roots;
        for (const Instance& instance : instances_) instance_roots.emplace(instance.document->id, instance.root());
        std::size_t position = 0;
        for (const Document& document : file_.documents) {
            if (!document.is("SceneRoots")) continue;
            for (const Value& reference : document.body["m_Roots"].elements()) {
                const auto instance = instance_roots.find(file_id(reference));
                const std::size_t found =
                    instance == instance_roots.end() ? graph_.find(file_id(reference)) : instance->second;
                if (found != no_index) {
                    if (listed_[graph_.object_of(found)].holder == no_index)
                        listed_[graph_.object_of(found)].position = position++;
                } else if (file_id(reference) != 0) {
                    report_absent(reference, "a root");
                }
            }
        }
    }

    void read_insert_indices(const Instance& instance) {
        std::size_t appended = INT32_MAX;
        for (const std::string_view list : {"m_AddedGameObjects", "m_AddedComponents"}) {
            for (const Value& entry : instance.changes(list).elements()) {
                std::size_t added = find_listed(entry["addedObject"], "something added to ", instance.root());
                if (added == no_index) continue;
                std::int64_t index = entry["insertIndex"].to_integer().value_or(-1);
                if (at(added).role == Role::transform) added = graph_.object_of(added);
                // Unity counts the transform as a component.
                if (at(added).role == Role::component && index > 0) --index;
                listed_[added].position = index < 0 ? appended++ : static_cast<std::size_t>(index);
            }
        }
    }

    void place_component(std::size_t index) {
        const Value& body = *at(index).body;
        const std::size_t object = graph_.find(file_id(body["m_GameObject"]));
        if (object != no_index && at(object).role == Role::object) {
            at(index).owner = offset_between(index, object);
            components_.push_back({object, listed_[index].position, index});
            return;
        }
        at(index).removed = true;
        if (object == no_index) {
            report_absent(body["m_GameObject"], "the GameObject of this " + body.key);
        } else {
            reporter_.warn(body.place, "this " + body.key +
                                           " is left out: its object is inside a model, or no longer in its prefab");
        }
    }

    void place_own_object(std::size_t object) { place_object(object, transform_of(object)["m_Father"]); }

    void place_object(std::size_t object, const Value& father) {
        std::size_t position = listed_[object].position;
        const std::int64_t root_order = transform_of(object)["m_RootOrder"].to_integer().value_or(-1);
        if (position == no_index && root_order >= 0) position = static_cast<std::size_t>(root_order);
        const std::size_t parent = file_id(father) == 0 ? no_index : find_parent(object, father);
        if (parent == object)
            reporter_.fail(father.place, "a cycle of parents: " + name_of(object) + " is its own parent");
        if (listed_[object].holder != no_index && listed_[object].holder != parent) {
            reporter_.warn(father.place, name_of(listed_[object].holder) + " lists " + name_of(object) +
                                             " as a child, but is not its parent");
        }
        if (parent != no_index) at(object).owner = offset_between(object, parent);
        children_.push_back({parent, position, object});
    }

    std::size_t find_parent(std::size_t object, const Value& father) {
        const std::size_t found = graph_.find(file_id(father));
        if (found == no_index || at(found).role == Role::component) {
            reporter_.fail(father.place, "the parent of " + name_of(object) + " (file id " + father["fileID"].text +
                                             ") is not in the file, which is truncated or damaged");
        }
        const std::size_t parent = graph_.object_of(found);
        if (at(found).role == Role::hidden || at(found).role == Role::stale) {
            reporter_.warn(father.place,
                           "the parent of " + name_of(object) +
                               " is inside a model, or no longer in its prefab; it keeps its local pose, under " +
                               name_of(parent));
        } else if (at(parent).removed) {
            reporter_.warn(father.place, name_of(object) + " is left out: an override removes its parent");
        }
        return parent;
    }

    void insert_all() {
        const auto insert = [](std::vector<Offset>& list, const Placement& placement) {
            const auto position = static_cast<std::ptrdiff_t>(std::min(placement.position, list.size()));
            list.insert(list.begin() + position, offset_between(placement.holder, placement.member));
        };
        std::ranges::sort(components_, {}, &Placement::rank);
        std::ranges::sort(children_, {}, &Placement::rank);
        for (const Placement& placement : components_) insert(at(placement.holder).components, placement);
        for (const Placement& placement : children_) {
            if (placement.holder == no_index) {
                graph_.roots.push_back(placement.member);
            } else {
                insert(at(placement.holder).children, placement);
            }
        }
    }

    void refuse_cycles() {
        std::vector<std::size_t> parents(graph_.elements.size(), no_index);
        for (std::size_t index = 0; index < parents.size(); ++index) {
            if (at(index).role == Role::object && at(index).owner != 0)
                parents[index] = at_offset(index, at(index).owner);
        }
        const std::vector<std::size_t> cycle = find_cycle(parents);
        if (cycle.empty()) return;
        reporter_.fail(transform_of(cycle.front()).place,
                       "a cycle of parents: " + cycle_text(cycle, [&](std::size_t object) { return name_of(object); }));
    }

    Graph& graph_;
    std::size_t own_count_;
    std::span<const Instance> instances_;
    const UnityFile& file_;
    Reporter& reporter_;
    std::int64_t last_id_ = INT64_MAX;  ///< If the ids rise through the file.
    std::vector<Placement> listed_;     ///< By element: what its holder's list says of it.
    std::vector<Placement> components_;
    std::vector<Placement> children_;
};

}  // namespace

void assemble(Graph& graph, std::size_t own_count, std::span<const Instance> instances, const UnityFile& file,
              Reporter& reporter) {
    Assembler(graph, own_count, instances, file, reporter).run();
}

}  // namespace bake::importers::unity
