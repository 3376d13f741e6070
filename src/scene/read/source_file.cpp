#include "scene/read/source_file.hpp"

#include <algorithm>

#include "core/padded.hpp"
#include "inputs/path.hpp"
#include "scene/read/file_reader.hpp"
#include "text/source_text.hpp"

namespace bake::scene {

SourceFile::SourceFile(const ReadContext& context, std::string path) : context_(context), path_(std::move(path)) {
    frame_.file = this;
}

SourceFile::~SourceFile() = default;

std::optional<Pages> SourceFile::obtain_text(const LoadOptions& options) {
    InputLog log(options.known);
    const InputLog::Hash hash = options.hash ? InputLog::Hash::yes : InputLog::Hash::no;
    Result<Pages> bytes =
        options.contents != nullptr ? padded_copy(*options.contents) : log.read(path_, options.threads, hash);
    is_missing_ = !bytes;
    std::optional<Pages> text;
    const Importer* importer = context_.importer_for(path_);
    if (bytes && importer != nullptr) {
        std::optional<ImportedScene> imported = importer->import_scene(
            {path_, bytes->text(), path_, options.as_prefab, context_.type_finder(), log, diagnostics_});
        if (imported) {
            text = padded_copy(imported->json);
            imported_files_ = std::move(imported->files);
            origins_ = std::move(imported->origins);
            imported_files_.push_back(path_);
        }
    } else {
        if (bytes) bytes = decode_text(*std::move(bytes));
        if (bytes) {
            text = *std::move(bytes);
        } else {
            diagnostics_.push_back({.file = path_, .message = bytes.error().message});
        }
    }
    inputs_ = log.inputs();
    return text;
}

SourceFile::Changes SourceFile::load(const LoadOptions& options) {
    prepare_text();
    diagnostics_.clear();
    is_readable_ = false;
    std::optional<Pages> text = obtain_text(options);
    if (!text) return {};
    auto fragment = std::make_unique<Fragment>();
    fragment->file = this;
    FileContents contents;
    try {
        contents = read_file_contents(context_, text->text(), {text_.text(), entries_}, options.threads, *fragment);
    } catch (const json::SyntaxError& error) {
        Diagnostic& diagnostic = diagnostics_.emplace_back(Diagnostic{.file = path_, .message = error.message});
        is_imported() ? locate_origin(error.offset, diagnostic)
                      : LineFinder(text->text()).locate(error.offset, diagnostic);
        return {};
    }

    is_readable_ = true;
    name_ = contents.name.value_or(file_stem(path_));
    text_ = std::move(*text);
    list_end_ = contents.list_end;
    frame_.findings = std::move(contents.findings);
    std::vector<Entry*> earlier = std::exchange(entries_, {});
    entries_.reserve(contents.items.size());
    for (const auto& [entry, begin] : contents.items) {
        if (entry->fragment != fragment.get()) earlier[entry->order] = nullptr;
        entry->move_to(begin, entries_.size());
        entries_.push_back(entry);
    }
    Changes changes;
    for (Entry* entry : earlier) {
        if (entry != nullptr) remove(*entry, changes);
    }

    constexpr std::size_t large_text = std::size_t{16} << 20U;

    is_text_released_ = options.release_text && text_.size() > large_text && options.contents == nullptr &&
                        !is_imported() && fragment->findings.empty() && InputLog().is_plain_file(path_);
    if (is_text_released_) text_ = {};
    adopt(std::move(fragment), changes);
    return changes;
}

Result<void> SourceFile::edit(const std::vector<Edit>& edits, Changes& changes) {
    std::vector<std::unique_ptr<Fragment>> fragments;
    for (const auto& [entry, text] : edits) {
        Fragment& fragment = *fragments.emplace_back(std::make_unique<Fragment>());
        if (text.empty()) continue;
        fragment.file = this;
        fragment.own_text = padded_copy(text);
        try {
            read_lone_entry(context_, fragment);
        } catch (const json::SyntaxError& error) {
            return Error{error.message};
        }
    }
    if (!std::exchange(has_edits_, true)) {
        spans_before_edits_.reserve(entries_.size());
        for (const Entry* item : entries_) spans_before_edits_.emplace_back(item->begin, item->end);
    }
    for (std::size_t index = 0; index < edits.size(); ++index) {
        const Entry* entry = edits[index].entry;
        const std::size_t order = entry != nullptr ? entry->order : entries_.size();
        if (entry != nullptr) {
            remove(*entries_[order], changes);
        } else {
            entries_.emplace_back();
        }
        entries_[order] = edits[index].text.empty() ? nullptr : fragments[index]->entries.data();
        if (entries_[order] != nullptr) entries_[order]->order = static_cast<std::uint32_t>(order);
        adopt(std::move(fragments[index]), changes);
    }
    return {};
}

void SourceFile::adopt(std::unique_ptr<Fragment> fragment, Changes& changes) {
    if (fragment->entries.empty()) return;
    changes.added.reserve(changes.added.size() + fragment->entries.size());
    for (const Entry& entry : fragment->entries) changes.added.push_back(&entry);
    if (!fragment->findings.empty()) fragments_with_findings_.push_back(fragment.get());
    const Fragment* key = fragment.get();
    fragments_.emplace(key, std::move(fragment));
}

void SourceFile::remove(Entry& entry, Changes& changes) {
    entry.is_removed = true;
    changes.removed.push_back(&entry);
    if (--entry.fragment->live_entries == 0) emptied_fragments_.push_back(entry.fragment);
}

void SourceFile::drop_removed() {
    std::erase_if(fragments_with_findings_, [](const Fragment* fragment) { return fragment->live_entries == 0; });
    for (const Fragment* fragment : std::exchange(emptied_fragments_, {})) fragments_.erase(fragment);
}

void SourceFile::release_objects() {
    entries_.clear();
    fragments_with_findings_.clear();
    for (const auto& [key, fragment] : fragments_) fragment->object_memory.clear();
}

std::vector<Input> SourceFile::inputs() const {
    std::vector<Input> all = lookups_.inputs();
    all.insert(all.begin(), inputs_.begin(), inputs_.end());
    return all;
}

std::map<std::string, bool> SourceFile::mentioned_prefabs() const {
    std::map<std::string, bool> paths;
    if (!is_readable_) return paths;
    for_each_finding([&](const Finding& finding, Place) {
        if (finding.names_prefab()) paths[finding.text] = true;
    });
    std::string_view last;
    for (const Entry* entry : entries_) {
        if (entry == nullptr || (entry->tree_features & feature_prefab) == 0) continue;
        for_each_with(*entry->root, feature_prefab, [&](const ObjectData& object) {
            if (object.has(feature_prefab) && last != object.rare->prefab->text)
                paths.emplace(last = object.rare->prefab->text, false);
        });
    }
    return paths;
}

std::vector<const Entry*> SourceFile::entries() const {
    std::vector<const Entry*> result(entries_.begin(), entries_.end());
    std::erase(result, nullptr);
    return result;
}

std::string_view SourceFile::entry_text(const Entry& entry) const {
    const std::string_view own = entry.fragment->own_text.text();
    return own.empty() ? text().substr(entry.begin, entry.end - entry.begin)
                       : own.substr(entry.read_begin(), entry.end - entry.begin);
}

void SourceFile::prepare_text() {
    if (std::exchange(has_edits_, false)) apply_edits();
    if (!std::exchange(is_text_released_, false)) return;
    Result<Pages> bytes = InputLog().read(path_, 1, InputLog::Hash::no);
    if (bytes) bytes = decode_text(*std::move(bytes));
    if (bytes) text_ = *std::move(bytes);
}

void SourceFile::apply_edits() {
    const auto spans = std::exchange(spans_before_edits_, {});
    const std::uint32_t tail = spans.empty() ? list_end_ : spans.back().second;
    std::string joined(text().substr(0, spans.empty() ? list_end_ : spans.front().first));
    joined.reserve(text().size() + text().size() / 16);
    std::string_view gap;  // The comma and any comments that followed the previous entry.
    std::vector<Entry*> kept;
    for (std::size_t order = 0; order < entries_.size(); ++order) {
        Entry* entry = entries_[order];
        if (entry == nullptr) continue;
        const std::size_t begin = joined.append(gap).size();
        joined += entry_text(*entry);
        entry->move_to(begin, kept.size());
        kept.push_back(entry);
        gap = ",\n";
        if (order + 1 < spans.size())
            gap = text().substr(spans[order].second, spans[order + 1].first - spans[order].second);
    }
    // With no entry left, a trailing comma would have nothing to follow.
    const std::uint32_t resume = kept.empty() ? list_end_ : tail;
    const auto shift = static_cast<std::uint32_t>(joined.size() - resume);
    for (Finding& finding : frame_.findings) finding.offset += finding.offset >= resume ? shift : 0;
    list_end_ += shift;
    text_ = padded_copy(joined.append(text().substr(resume)));
    entries_ = std::move(kept);
}

std::uint32_t SourceFile::offset_of(Place place) const {
    const Entry* entry = place.fragment->entry_at(place.offset);
    return entry == nullptr ? place.offset : entry->begin + (place.offset - entry->read_begin());
}

void SourceFile::locate_origin(std::uint32_t offset, Diagnostic& diagnostic) const {
    const auto after = std::partition_point(origins_.begin(), origins_.end(),
                                            [&](const Origin& origin) { return origin.offset <= offset; });
    if (after == origins_.begin()) return;
    const Origin& origin = *std::prev(after);
    diagnostic.file = imported_files_.at(origin.file);
    diagnostic.line = origin.line;
    diagnostic.column = origin.line != 0 ? 1 : 0;
    if (!origin.label.empty()) diagnostic.message.insert(0, origin.label + ": ");
}

}  // namespace bake::scene
