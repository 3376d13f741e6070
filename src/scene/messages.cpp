#include "scene/messages.hpp"

#include <algorithm>
#include <tuple>

#include "text/source_text.hpp"
#include "text/wording.hpp"

namespace bake::scene {
namespace {

std::uint32_t current_offset(Place place) {
    return place.fragment != nullptr ? place.fragment->file->offset_of(place) : 0;
}

/// Finds the lines of many places with one pass over each file.
void locate_all(std::vector<std::pair<Place, Diagnostic*>>& wanted) {
    const auto key = [](const auto& item) { return std::pair(item.first.fragment->file, current_offset(item.first)); };
    std::sort(wanted.begin(), wanted.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    const SourceFile* current = nullptr;
    LineFinder finder({});
    for (const auto& item : wanted) {
        const auto [file, offset] = key(item);
        if (std::exchange(current, file) != file) finder = LineFinder(file->text());
        item.second->file = file->path();
        file->is_imported() ? file->locate_origin(offset, *item.second) : finder.locate(offset, *item.second);
    }
}

std::string position_text(const Diagnostic& place) {
    if (place.line == 0) return place.file;
    return place.file + ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
}

void append_capped(Diagnostics& result, Diagnostics& all, std::size_t total, Severity severity,
                   const std::string& file) {
    const std::size_t cap = severity == Severity::error ? max_errors : max_warnings;
    std::size_t taken = 0;
    for (const Diagnostic& diagnostic : all) {
        if (diagnostic.severity == severity && taken++ < cap) result.push_back(diagnostic);
    }
    if (total <= cap) return;
    const char* kind = severity == Severity::error ? " more errors" : " more warnings";
    result.push_back({severity, file, 0, 0, std::to_string(total - cap) + kind + " are not shown"});
}

}  // namespace

std::string place_text(Place place) {
    Diagnostic located;
    std::vector<std::pair<Place, Diagnostic*>> wanted{{place, &located}};
    locate_all(wanted);
    return position_text(located);
}

void MessageList::add_scene_findings() {
    if (scene_.has_findings_outside_entries()) scene_.prepare_text();  // That moves them.
    add_findings(scene_, nullptr);
}

void MessageList::add_findings(const SourceFile& source, const PrefabFile* prefab) {
    if (prefab != nullptr && source.is_missing()) return;  // The graph says so, where it is used.
    for (const Diagnostic& diagnostic : source.diagnostics()) add(diagnostic);
    if (!source.is_readable()) return;
    const std::vector<Mark>* chain = nullptr;
    UnknownType* last_type = nullptr;
    source.for_each_finding([&](const Finding& finding, Place place) {
        if (finding.kind == Finding::Kind::warning)
            items_.push_back({Severity::warning, place, &finding.text, nullptr});
        if (finding.kind == Finding::Kind::error && chain == nullptr)
            chain = &chains_.emplace_back(first_chain(prefab));
        if (finding.kind == Finding::Kind::error) items_.push_back({Severity::error, place, &finding.text, chain});
        has_errors_ |= finding.kind == Finding::Kind::error;
        if (finding.kind != Finding::Kind::unknown_type) return;
        if (last_type == nullptr || *last_type->uses.back().second != finding.text) {
            last_type = &unknown_types_[to_lower(finding.text)];
        }
        last_type->uses.emplace_back(place, &finding.text);
    });
}

void MessageList::add(const Message& message) {
    items_.push_back({message.severity, message.place, &message.text, &message.marks});
    has_errors_ |= message.severity == Severity::error;
}

void MessageList::add(Diagnostic diagnostic) {
    has_errors_ |= diagnostic.severity == Severity::error;
    located_.push_back(std::move(diagnostic));
}

bool MessageList::comes_before(const Item& a, const Item& b) const {
    const auto file_of = [&](const Item& item) {
        return item.place.fragment != nullptr ? item.place.fragment->file : &scene_;
    };
    if (a.severity != b.severity) return a.severity == Severity::error;
    if (file_of(a) != file_of(b)) return file_of(a)->path() < file_of(b)->path();
    return std::tie(a.offset, *a.text) < std::tie(b.offset, *b.text);
}

void MessageList::summarise_unknown_types() {
    const std::vector<std::string_view> known = types_.names();
    for (const auto& [key, type] : unknown_types_) {
        std::optional<Item> first;
        for (const auto& [place, name] : type.uses) {
            const Item item{Severity::warning, place, name, nullptr, current_offset(place)};
            if (!first || comes_before(item, *first)) first = item;
        }
        if (!first) continue;
        const std::size_t count = type.uses.size();
        std::string advice = texts_.size() < 1000 ? did_you_mean(*first->text, known) : "";
        if (advice.empty()) advice = "; authoring types come from --types and --plugin";
        first->text = &texts_.emplace_back("unknown component type " + quote(*first->text) + " is ignored (" +
                                           std::to_string(count) + (count == 1 ? " use)" : " uses)") + advice);
        items_.push_back(*first);
    }
}

Diagnostics MessageList::locate(const std::vector<Item>& items) {
    Diagnostics result(items.size());
    std::deque<Diagnostic> mark_places;
    std::vector<std::pair<Place, Diagnostic*>> wanted;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Item& item = items[index];
        result[index] = {item.severity, scene_.path(), 0, 0, *item.text};
        if (item.place.fragment != nullptr) wanted.emplace_back(item.place, &result[index]);
        if (item.marks == nullptr) continue;
        for (const Mark& mark : *item.marks) wanted.emplace_back(mark.place, &mark_places.emplace_back());
    }
    locate_all(wanted);
    auto place = mark_places.begin();
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].marks == nullptr) continue;
        for (const Mark& mark : *items[index].marks) {
            result[index].message += " (" + mark.text + " at " + position_text(*place++) + ")";
        }
    }
    return result;
}

Diagnostics MessageList::finish(bool strict) {
    if (is_empty()) return {};
    scene_.prepare_text();
    summarise_unknown_types();
    std::size_t errors = 0;
    for (Item& item : items_) {
        item.offset = current_offset(item.place);
        if (strict) item.severity = Severity::error;
        errors += item.severity == Severity::error ? 1 : 0;
    }
    const std::size_t total = items_.size() + located_.size();
    const auto by_place = [this](const Item& a, const Item& b) { return comes_before(a, b); };
    std::vector<Item> shown;
    const auto warnings =
        std::partition(items_.begin(), items_.end(), [](const Item& item) { return item.severity == Severity::error; });
    for (const std::span<Item> group : {std::span(items_.begin(), warnings), std::span(warnings, items_.end())}) {
        const auto end = group.begin() + static_cast<std::ptrdiff_t>(std::min(group.size(), max_warnings));
        std::partial_sort(group.begin(), end, group.end(), by_place);
        shown.insert(shown.end(), group.begin(), end);
    }

    Diagnostics all = locate(shown);
    for (Diagnostic& diagnostic : located_) {
        if (strict) diagnostic.severity = Severity::error;
        errors += diagnostic.severity == Severity::error ? 1 : 0;
        all.push_back(std::move(diagnostic));
    }
    std::sort(all.begin(), all.end(), [](const Diagnostic& a, const Diagnostic& b) {
        return std::tie(a.file, a.line, a.column, a.message) < std::tie(b.file, b.line, b.column, b.message);
    });
    Diagnostics result;
    append_capped(result, all, errors, Severity::error, scene_.path());
    append_capped(result, all, total - errors, Severity::warning, scene_.path());
    return result;
}

}  // namespace bake::scene
