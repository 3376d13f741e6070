#include "importers/unity/convert/managed_objects.hpp"

#include <charconv>

namespace bake::importers::unity {

ManagedObjects::ManagedObjects(const Value& body) {
    const Value& table = body["references"];
    if (const Value* list = table.find("RefIds")) {
        table_ = &table;
        for (const Value& entry : list->elements()) entries_.emplace(entry["rid"].to_integer().value_or(0), &entry);
    } else if (table["version"].text == "1") {
        // Before Unity 2021.2, each entry had its number as its key, in hexadecimal.
        for (const Value& entry : table.items) {
            std::int64_t id = 0;
            const char* end = entry.key.data() + entry.key.size();
            if (std::from_chars(entry.key.data(), end, id, 16).ptr == end) entries_.emplace(id, &entry);
        }
        if (entries_.size() + 1 == table.items.size()) table_ = &table;
        id_key_ = "id";
    }
}

std::optional<ManagedObjects::Object> ManagedObjects::find(const Value& saved, bool may_be_bare) const {
    if (table_ == nullptr) return std::nullopt;
    const bool is_bare = may_be_bare && saved.is_string();
    // A plain struct may well have a field called "id", beside others.
    if (!is_bare && (!saved.is_map() || (id_key_ == "id" && saved.items.size() != 1))) return std::nullopt;
    const std::optional<std::int64_t> id = (is_bare ? saved : saved[id_key_]).to_integer();
    if (!id) return std::nullopt;
    const auto entry = entries_.find(*id);
    if (entry == entries_.end()) return *id < 0 ? std::optional(Object{}) : std::nullopt;

    const std::string& name = (*entry->second)["type"]["class"].text;
    Object object{name.substr(name.rfind('/') + 1), name.empty() ? Value{} : Value::map()};
    if (name.empty()) return object;
    object.fields.place = entry->second->place;
    object.fields.items = (*entry->second)["data"].items;
    // In the older format, overrides leave their fields beside the id.
    for (const Value& member : saved.items) {
        if (member.key != id_key_) object.fields.items.push_back(member);
    }
    return object;
}

}  // namespace bake::importers::unity
