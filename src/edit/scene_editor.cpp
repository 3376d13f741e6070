#include "edit/scene_editor.hpp"

#include <algorithm>
#include "json/writer.hpp"
#include "reflect/field_match.hpp"
#include "reflect/scene_keys.hpp"
#include "text/wording.hpp"

namespace bake::edit {
namespace {

[[noreturn]] void refuse_edit(std::string message) {
    throw json::SyntaxError{0, std::move(message)};
}

std::string checked_value(std::string_view json) {
    return JsonText(json).text();
}

std::string checked_object(std::string_view json) {
    const JsonText value(json);
    if (value.root().token != json::Token::object) refuse_edit("expected a JSON object");
    return value.text();
}

/// How an override names an object of its prefab.
std::string override_key(const scene::Object& object) {
    const scene::Hierarchy& prefab = *object.instance->prefab;
    for (const scene::Mention* id : prefab.id_texts) {
        if (prefab.now_at(*prefab.ids.find(scene::id_hash(id->text))) == object.source) return id->text.c_str();
    }
    std::string path(prefab.objects[object.source].data->name.view());
    for (std::uint32_t at = prefab.objects[object.source].parent; at != 0; at = prefab.objects[at].parent) {
        path.insert(0, 1, '/').insert(0, prefab.objects[at].data->name.view());
    }
    return path;
}

}  // namespace

Result<void> SceneEditor::apply(const std::function<void()>& edit, scene::SourceFile::Changes& changes) {
    std::vector<scene::SourceFile::Edit> edits;
    try {
        edit();
    } catch (const json::SyntaxError& error) {
        return Error{error.message};
    }
    for (const scene::Entry* entry : removed_) {
        edited_.erase(entry);
        edits.push_back({entry, ""});
    }
    for (const auto& [entry, text] : edited_) edits.push_back({entry, text.text()});
    if (!appended_.empty()) edits.push_back({nullptr, appended_});
    return file_.edit(edits, changes);
}

std::uint32_t SceneEditor::find(std::string_view reference) const {
    if (part_.size() == 0 && part_.has_errors()) refuse_edit("the scene's prefabs have errors; bake it to see them");
    const scene::Match match = lookup_.find(reference);
    if (match.present != 1) refuse_edit(lookup_.explain_failure(reference));
    return match.object;
}

const scene::AuthoringType& SceneEditor::find_type(std::string_view name) const {
    const scene::AuthoringType* type = types_.find(name);
    if (type == nullptr) refuse_edit("unknown component type " + quote(name) + did_you_mean(name, types_.names()));
    return *type;
}

SceneEditor::Site SceneEditor::open(std::uint32_t object) {
    const scene::Place place = part_[object].data->place();
    if (place.fragment->file == &file_) {
        const scene::Entry* entry = place.fragment->entry_at(place.offset);
        JsonText& text = edited_.try_emplace(entry, file_.entry_text(*entry)).first->second;
        return {entry, text, place.offset - entry->root->offset};
    }
    const Site instance = open(part_.hierarchy().now_at(part_[object].instance->first));
    const std::uint32_t overrides = instance.text.ensure(instance.offset, "overrides", "{}");
    const std::string key = override_key(part_[object]);
    const std::string_view key_view = key;
    return {instance.entry, instance.text, instance.text.append(overrides, "{}", &key_view)};
}

void SceneEditor::cut(const Site& site) {
    site.offset == 0 ? removed_.push_back(site.entry) : site.text.remove(site.offset);
}

void SceneEditor::set_key(std::string_view object, std::string_view key, std::string_view json) {
    const std::string value = checked_value(json);
    const Site site = open(find(object));
    std::uint32_t holder = site.offset;
    if (const std::size_t dot = key.find('.'); dot != std::string_view::npos) {
        holder = site.text.ensure(holder, key.substr(0, dot), "{}");
        const bool is_transform = equal_ignoring_case(key.substr(0, dot), "transform") && value != "null";
        key.remove_prefix(dot + 1);
        const bool turns = equal_ignoring_case(key, "rotation") || equal_ignoring_case(key, "euler");
        for (const std::string_view other : {"position", "rotation", "euler", "scale", "matrix"}) {
            const bool clashes = equal_ignoring_case(key, "matrix") || other == "matrix" ||
                                 (turns && (other == "rotation" || other == "euler"));
            if (is_transform && clashes && !equal_ignoring_case(key, other)) site.text.remove_member(holder, other);
        }
    }
    if (value == "null") return site.text.remove_member(holder, key);
    site.text.set(holder, key, value);
}

std::size_t SceneEditor::count_components(std::uint32_t object, const scene::AuthoringType& type) const {
    return static_cast<std::size_t>(
        std::ranges::count(part_[object].data->components(), type.index, &scene::Component::type));
}

std::vector<std::uint32_t> SceneEditor::written_components(const Site& site, const scene::AuthoringType& type) const {
    std::vector<std::uint32_t> offsets;
    const json::Node* list = site.text.at(site.offset).find("components");
    if (list == nullptr) return offsets;
    for (const json::Node& component : list->children) {
        const json::Node* name = component.find("type");
        if (name != nullptr && types_.find(name->text) == &type) offsets.push_back(component.offset);
    }
    return offsets;
}

void SceneEditor::set_field(std::string_view object, std::string_view type_name, std::string_view field_name,
                            std::string_view json, std::size_t index) {
    const std::string value = checked_value(json);
    const scene::AuthoringType& type = find_type(type_name);
    const std::uint32_t target = find(object);
    const Site site = open(target);
    if (index >= std::max(count_components(target, type), written_components(site, type).size())) {
        refuse_edit(quote(object) + " has no " + type.type->name + " at index " + std::to_string(index));
    }
    // An override reaches a prefab's n-th component through its own n-th.
    while (written_components(site, type).size() <= index) {
        site.text.append(site.text.ensure(site.offset, "components", "[]"),
                         "{\"type\": " + json::quoted(type.type->name) + "}");
    }
    const std::uint32_t component = written_components(site, type)[index];
    if (const Field* known = find_field(*type.type, field_name)) {
        const Field& field = *known;
        for (const std::string& alias : field.aliases) site.text.remove_member(component, alias);
        field_name = field.name;
    } else if (!equal_ignoring_case(field_name, "enabled") && !equal_ignoring_case(field_name, "when")) {
        refuse_edit(type.type->name + " has no field " + quote(field_name));
    }
    site.text.set(component, field_name, value);
}

void SceneEditor::add_component(std::string_view object, std::string_view json) {
    const JsonText component(checked_object(json));
    const std::uint32_t target = find(object);
    const Site site = open(target);
    const std::uint32_t list = site.text.ensure(site.offset, "components", "[]");
    const json::Node* name = component.root().find("type");
    if (const scene::AuthoringType* type = name != nullptr ? types_.find(name->text) : nullptr) {
        // Otherwise it would merge with one of a prefab's.
        while (written_components(site, *type).size() < count_components(target, *type)) {
            site.text.append(list, "{\"type\": " + json::quoted(type->type->name) + "}");
        }
    }
    site.text.append(list, component.text());
}

void SceneEditor::remove_component(std::string_view object, std::string_view type_name, std::size_t index) {
    const scene::AuthoringType& type = find_type(type_name);
    const std::uint32_t target = find(object);
    const scene::ObjectData& data = *part_[target].data;
    const Site site = open(target);
    const std::vector<std::uint32_t> written = written_components(site, type);
    const std::size_t count = std::max(count_components(target, type), written.size());
    if (index >= count)
        refuse_edit(quote(object) + " has no " + type.type->name + " at index " + std::to_string(index));

    std::size_t inherited = 0;
    if (data.fragment->file != &file_) {
        inherited = count;
    } else if (data.layers != nullptr) {
        const auto is_that = [&](const scene::Mention* name) { return types_.find(name->text) == &type; };
        if (std::ranges::none_of(data.layers->patch->rare->removed_types, is_that)) {
            inherited = static_cast<std::size_t>(
                std::ranges::count(data.layers->base->components(), type.index, &scene::Component::type));
        }
    }
    if (index < inherited && inherited > 1) {
        refuse_edit("an instance can only remove all its prefab's " + type.type->name +
                    R"( components; set "enabled")");
    }
    if (index < written.size()) site.text.remove(written[index]);
    if (index < inherited)
        site.text.append(site.text.ensure(site.offset, "removeComponents", "[]"), json::quoted(type.type->name));
}

void SceneEditor::add_object(std::string_view parent, std::string_view json) {
    const std::string object = checked_object(json);
    if (parent.empty()) {
        appended_ = object;
        return;
    }
    const Site site = open(find(parent));
    site.text.append(site.text.ensure(site.offset, "children", "[]"), object);
}

void SceneEditor::remove_object(std::string_view object) {
    const std::uint32_t target = find(object);
    const Site site = open(target);
    if (part_[target].source != 0) {
        site.text.set(site.offset, "remove", "true");
    } else {
        cut(site);
    }
    for (std::uint32_t below = target + 1; below < part_[target].end; ++below) {
        const scene::Place place = part_[below].data->place();
        if (part_[below].is_attached) removed_.push_back(place.fragment->entry_at(place.offset));
    }
}

void SceneEditor::reparent(std::string_view object, std::string_view parent) {
    const std::uint32_t target = find(object);
    const std::uint32_t above = parent.empty() ? scene::no_object : find(parent);
    if (part_[target].source != 0) refuse_edit("an object inside a prefab instance cannot be given another parent");
    if (above >= target && above < part_[target].end) refuse_edit("that would make a cycle of parents");
    if (above == part_[target].parent) return;
    const Site site = open(target);
    const bool parent_has_id = !parent.empty() && part_.hierarchy().ids.find(scene::id_hash(parent)) != nullptr;
    if (site.offset == 0 && parent.empty()) return site.text.remove_member(0, "parent");
    if (site.offset == 0 && parent_has_id) {
        site.text.set(0, "parent", json::quoted(parent));
        return;
    }
    JsonText moved(site.text.text_of(site.text.at(site.offset)));
    moved.remove_member(0, "parent");
    if (parent.empty()) {
        appended_ = moved.text();
        return cut(site);
    }
    site.text.follow(site.offset);  // The new parent may stand earlier in the same text.
    add_object(parent, moved.text());
    cut({site.entry, site.text, site.text.followed()});
}

}  // namespace bake::edit
