#include "importers/unity/link/property_path.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "importers/unity/link/graph.hpp"
#include "importers/unity/link/saved_default.hpp"
#include "importers/unity/yaml/serialized.hpp"

namespace bake::importers::unity {
namespace {

/// One line can ask for an array of two thousand million elements.
constexpr std::size_t max_added_values = 5'000'000;

std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(path.size(), step.size() + 1));
    return step;
}

/// The `3` of `data[3]`, if the step starts with `start`.
std::string_view subscript(std::string_view step, std::string_view start) {
    if (!step.starts_with(start) || !step.ends_with(']')) return {};
    return step.substr(start.size(), step.size() - start.size() - 1);
}

bool is_blank(const Value& value) {
    return value.is_null() || (value.is_string() && value.text.empty());
}

Value& member_or_new(Value& map, std::string_view name, Value fresh) {
    Value* found = map.find(name);
    if (found == nullptr) return map.add(name, std::move(fresh));
    if (found->form != fresh.form) *found = {.form = fresh.form, .place = found->place, .key = found->key};
    return *found;
}

/// `type` is "Assembly Namespace.Class", or empty for null.
bool set_class(Value& body, std::string_view id, const Value& type) {
    std::vector<Value>& entries =
        member_or_new(member_or_new(body, "references", Value::map()), "RefIds", Value::list()).items;
    auto entry = std::ranges::find_if(entries, [&](const Value& item) { return item["rid"].text == id; });
    if (entry == entries.end()) entry = entries.insert(entry, Value::map());
    if (!entry->is_map()) return false;
    const std::string name = type.text.substr(type.text.find_last_of(" .") + 1);
    if ((*entry)["type"]["class"].text == name && !name.empty()) return true;
    entry->items.clear();
    entry->place = type.place;
    entry->add("rid", Value::string(id));
    entry->add("type", Value::map()).add("class", Value::string(name));
    entry->add("data", name.empty() ? Value{} : Value::map());
    return true;
}

}  // namespace

bool PropertyWriter::set(Value& body, const Type* type, bool any_field, std::string_view path, Value value) {
    if (path.empty() || std::cmp_greater(std::ranges::count(path, '.'), ValueBuilder::max_depth)) return false;
    if (sets_class(path)) return set_class(body, subscript(path, "managedReferences["), value);
    Cursor at{&body, type, type == nullptr || type->default_value.empty() ? nullptr : type->default_value.data(),
              any_field};
    while (!path.empty()) {
        const std::string_view step = take_step(path);
        if (const std::string_view id = subscript(step, "managedReferences["); !id.empty()) {
            if (!enter_managed(at, id)) return false;
        } else if (step != "Array" || (path != "size" && !path.starts_with("data["))) {
            // An override may reach an object's fields through the field that refers to it.
            if (at.value->items.size() == 1 && at.value->find("rid") != nullptr && step != "rid") {
                Cursor inside{&body};
                if (enter_managed(inside, (*at.value)["rid"].text)) at = {inside.value, at.type, nullptr, true};
            }
            const std::string name(step);
            if (at.type != nullptr && context_.types().match(*at.type, name).is_ignored) return true;
            if (!enter_field(at, name)) return false;
        } else if (path == "size") {
            const std::int64_t size = value.to_integer().value_or(-1);
            if (size < 0 || !enter_array(at)) return false;
            resize(*at.value, static_cast<std::size_t>(size), value.place);
            return true;
        } else if (!enter_array(at) || !enter_element(at, take_step(path))) {
            return false;
        }
    }
    if (at.value == &body) return false;
    // An override that clears a reference looks like one that clears a string.
    if (is_blank(value) && !at.value->is_string()) value.form = Value::Form::null;
    value.key = std::move(at.value->key);
    *at.value = std::move(value);
    return true;
}

bool PropertyWriter::enter_field(Cursor& at, const std::string& name) {
    if (is_blank(*at.value)) {
        at.value->form = Value::Form::map;
        at.any_field = true;
    }
    if (!at.value->is_map()) return false;
    const Field* field = at.type == nullptr ? nullptr : context_.types().match(*at.type, name).field;
    Value* member = at.value->find(name);
    // The prefab may have been saved before the field got its present name.
    for (Value& other : at.value->items) {
        if (member == nullptr && field != nullptr && !is_script_header(other.key) &&
            context_.types().match(*at.type, other.key).field == field)
            member = &other;
    }
    if (member == nullptr && field == nullptr && !at.any_field) return false;
    at.type = field == nullptr ? nullptr : field->type.get();
    at.defaults = field == nullptr || at.defaults == nullptr ? nullptr : at.defaults + field->offset;
    // A structure's fields have their defaults while they are left out.
    const bool needs_default = at.defaults != nullptr && (at.type->kind == Kind::list ||
                                                          (at.type->kind >= Kind::vec2 && at.type->kind <= Kind::mat4));
    at.value = member != nullptr ? member
                                 : &at.value->add(name, needs_default ? saved_default(*at.type, at.defaults) : Value{});
    // Only a script's own fields go stale: a new element of a list has no fields yet.
    at.any_field = true;
    return true;
}

bool PropertyWriter::enter_managed(Cursor& at, std::string_view id) {
    Value* references = at.value->find("references");
    Value* entries = references == nullptr ? nullptr : references->find("RefIds");
    if (entries == nullptr) return false;
    const auto entry = std::ranges::find_if(entries->items, [&](const Value& item) { return item["rid"].text == id; });
    at = {entry == entries->items.end() ? nullptr : entry->find("data"), nullptr, nullptr, true};
    return at.value != nullptr;
}

bool PropertyWriter::enter_array(Cursor& at) {
    at.type = at.type == nullptr ? nullptr : at.type->element.get();
    at.defaults = nullptr;
    if (at.value->is_list() || at.value->is_map()) return at.value->is_list();
    std::optional<Value> unpacked = unpack_array(*at.value, at.type);
    if (unpacked) *at.value = std::move(*unpacked);
    return unpacked.has_value();
}

bool PropertyWriter::enter_element(Cursor& at, std::string_view step) {
    const std::int64_t written = Value::string(subscript(step, "data[")).to_integer().value_or(-1);
    if (written < 0) return false;
    const auto index = static_cast<std::size_t>(written);
    std::vector<Value>& items = at.value->items;
    while (at.value->text == open_ended && items.size() <= index) {
        resize(*at.value, items.size() + 1, at.value->place);
        items.back() = {};
    }
    if (index >= items.size()) return false;
    at.value = &items[index];
    return true;
}

/// New elements repeat the last one, as in Unity's inspector.
void PropertyWriter::resize(Value& list, std::size_t size, Place place) {
    const Value filler = list.items.empty() ? Value{} : list.items.back();
    const std::size_t added = size - std::min(size, list.items.size());
    values_added_ += std::min(added, max_added_values + 1) * filler.count();
    if (values_added_ > max_added_values) {
        context_.reporter().fail(place, "overrides lengthen arrays by more than the limit of " +
                                            std::to_string(max_added_values) + " values");
    }
    list.items.resize(size, filler);
}

}  // namespace bake::importers::unity
