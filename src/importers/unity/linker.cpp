#include "importers/unity/linker.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/assembly.hpp"
#include "text/wording.hpp"

namespace bake::importers::unity {
namespace {

using Role = Element::Role;

/// Before Unity 5, such objects were not marked.
bool is_stripped(const Document& document) {
    return document.stripped ||
           (source_object_id(document.body) != 0 && document.body.find("m_GameObject") == nullptr &&
            document.body.find("m_Component") == nullptr && document.body.find("m_Name") == nullptr);
}

std::optional<Role> role_of(const Document& document) {
    if (document.is("GameObject")) return Role::object;
    if (document.is("Transform") || document.is("RectTransform")) return Role::transform;
    if (file_id(document.body["m_GameObject"]) != 0) return Role::component;
    return std::nullopt;
}

class Linker {
public:
    Linker(UnityFile& file, const std::string& project_path, std::vector<Instance> instances, Context& context,
           PropertyWriter& properties)
        : file_(file),
          project_path_(project_path),
          instances_(std::move(instances)),
          context_(context),
          properties_(properties) {}

    Graph link() {
        reserve_elements();
        add_own_elements();
        const std::size_t own_count = graph_.elements.size();
        for (Instance& instance : instances_) copy_source(instance);
        resolve_stripped();
        for (const Instance& instance : instances_) {
            remove_elements(instance);
            apply_overrides(instance);
        }
        assemble(graph_, own_count, instances_, file_, context_.reporter());
        for (std::size_t index = 0; index < own_count; ++index) {
            Value& body = *graph_.elements[index].body;
            std::erase_if(body.items, [&](const Value& field) { return is_bookkeeping(field.key); });
            if (graph_.elements[index].role == Role::component) {
                for (Value& field : body.items) link_references(field, index);
            } else {
                // The graph holds these now, and every override of the body would copy them.
                std::erase_if(body.items, [](const Value& field) { return field.is_list(); });
            }
        }
        return std::move(graph_);
    }

private:
    void reserve_elements() {
        std::size_t count = file_.documents.size();
        for (const Instance& instance : instances_) count += instance.source->elements.size();
        graph_.elements.reserve(count);
    }

    void add_own_elements() {
        for (Document& document : file_.documents) {
            if (!written_ids_.insert(document.id).second) {
                context_.reporter().fail(document.body.place,
                                         "the file id " + std::to_string(document.id) + " is used twice");
            }
            if (is_stripped(document)) {
                stripped_.push_back(&document);
            } else if (const std::optional<Role> role = role_of(document)) {
                graph_.by_file_id.emplace(document.id, graph_.elements.size());
                graph_.elements.push_back({.role = *role,
                                           .body = std::make_shared<Value>(std::exchange(document.body, {})),
                                           .id = role == Role::object ? std::to_string(document.id) : ""});
            }
        }
    }

    void copy_source(Instance& instance) {
        instance.base = graph_.elements.size();
        const std::string prefix = std::to_string(instance.document->id) + "/";
        for (const Element& element : instance.source->elements) {
            Element& copy = graph_.elements.emplace_back(element);
            if (copy.role == Role::object) copy.id.insert(0, prefix);
        }
        instance_by_id_.emplace(instance.document->id, &instance);
        // Other files reach into a prefab's instances by this rule. A scene numbers its stripped objects freely.
        if (file_extension(project_path_) != ".prefab") return;
        for (const auto& [id, index] : instance.source->by_file_id) {
            const std::int64_t outer_id = (instance.document->id ^ id) & INT64_MAX;
            if (written_ids_.contains(outer_id)) continue;
            // The lowest index wins, so that the order of the table cannot show.
            std::size_t& known = graph_.by_file_id.emplace(outer_id, no_index).first->second;
            known = std::min(known, instance.base + index);
        }
    }

    void resolve_stripped() {
        for (const Document* document : stripped_) {
            const auto instance = instance_by_id_.find(instance_id(document->body));
            if (instance == instance_by_id_.end()) continue;
            std::size_t index = instance->second->find(source_object_id(document->body));
            if (index == no_index) {
                index = graph_.elements.size();
                graph_.elements.push_back(
                    {.role = Role::stale, .owner = offset_between(index, instance->second->root())});
            }
            graph_.by_file_id[document->id] = index;
        }
    }

    void remove_elements(const Instance& instance) {
        for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            for (const Value& reference : instance.changes(list).elements()) {
                if (file_id(reference) == 0) continue;
                const std::size_t index = instance.find(file_id(reference));
                if (index == no_index) {
                    context_.reporter().warn(
                        reference.place,
                        "a stale override is ignored: it removes something that the prefab does not hold");
                } else if (graph_.elements[index].role == Role::object ||
                           graph_.elements[index].role == Role::component) {
                    graph_.elements[index].removed = true;
                }
            }
        }
    }

    void apply_overrides(const Instance& instance) {
        // Unity may list an array's elements before its size. Outer arrays have the shorter paths.
        std::vector<std::pair<std::size_t, const Value*>> in_order;
        for (const Value& modification : instance.changes("m_Modifications").elements()) {
            const std::string& path = modification["propertyPath"].text;
            in_order.emplace_back(PropertyWriter::sets_size(path) ? path.size() : SIZE_MAX, &modification);
        }
        std::ranges::sort(in_order);
        std::vector<std::string> stale;
        Place first_stale;
        for (const auto& [rank, modification] : in_order) {
            if (apply_override(instance, *modification)) continue;
            if (stale.empty()) first_stale = modification->place;
            stale.push_back((*modification)["propertyPath"].text);
        }
        if (stale.empty()) return;
        const Element& root = graph_.elements[instance.root()];
        const bool has_hidden = std::ranges::any_of(
            instance.source->elements, [](const Element& element) { return element.role == Role::hidden; });
        context_.reporter().warn(
            first_stale, quote((*root.body)["m_Name"].text) + ": ignored " + counted(stale.size(), "stale override") +
                             ", of an object or field that the prefab does not hold" +
                             (has_hidden ? " or that is inside a model: " : ": ") + some_of(stale));
    }

    /// False if it is stale.
    bool apply_override(const Instance& instance, const Value& modification) {
        const std::size_t index = instance.find(file_id(modification["target"]));
        if (index == no_index || graph_.elements[index].role == Role::stale) return false;
        Element& element = graph_.elements[index];
        const std::string& path = modification["propertyPath"].text;
        // The warning about a model covers its insides.
        if (element.role == Role::hidden || element.removed || is_bookkeeping(path)) return true;

        const Value& reference = modification["objectReference"];
        Value value = file_id(reference) != 0 ? reference : modification["value"];
        link_references(value, index);
        if (element.body.use_count() > 1) element.body = std::make_shared<Value>(*element.body);
        const bool is_script = element.body->key == "MonoBehaviour";
        const Type* type = is_script ? context_.request().find_type(context_.type_name(*element.body)) : nullptr;
        // Of Unity's own classes, most fields are not read at all.
        return properties_.set(*element.body, type, !is_script, path, std::move(value)) || !is_script;
    }

    void link_references(Value& value, std::size_t holder) const {
        if (value.find("fileID") == nullptr) {
            for (Value& item : value.items) link_references(item, holder);
            return;
        }
        const std::int64_t id = file_id(value);
        if (id != 0 && !guid_of(value).empty()) return;
        value.items.clear();
        if (id == 0) {
            value.form = Value::Form::null;
        } else if (const std::size_t target = graph_.find(id); target != no_index) {
            value.add(link_key, Value::integer(offset_between(holder, target)));
        } else if (written_ids_.contains(id)) {
            value.add(embedded_key, Value::string(project_path_ + "#" + std::to_string(id)));
        } else {
            value.add(dangling_key, Value::integer(id));
        }
    }

    UnityFile& file_;
    const std::string& project_path_;
    std::vector<Instance> instances_;
    Context& context_;
    PropertyWriter& properties_;
    Graph graph_;
    std::unordered_set<std::int64_t> written_ids_;
    std::vector<const Document*> stripped_;
    std::unordered_map<std::int64_t, const Instance*> instance_by_id_;
};

}  // namespace

Graph link_file(UnityFile& file, const std::string& project_path, std::vector<Instance> instances, Context& context,
                PropertyWriter& properties) {
    return Linker(file, project_path, std::move(instances), context, properties).link();
}

}  // namespace bake::importers::unity
