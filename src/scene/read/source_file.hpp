#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "bake/core/input.hpp"
#include "bake/core/result.hpp"
#include "scene/read/fragment.hpp"

namespace bake::scene {

struct LoadOptions {
    KnownInputs* known = nullptr;
    unsigned threads = 1;
    bool as_prefab = false;
    bool hash = true;  ///< Whether inputs() gives the file's own hash.
    /// Let go of a large file's text, and read it again only if a message needs a line.
    bool release_text = false;
    const std::string* contents = nullptr;  ///< In place of the file's.
};

/// One scene or prefab file as read, with no reference resolved and no prefab expanded.
class SourceFile {
public:
    /// Removed entries stay valid until drop_removed().
    struct Changes {
        std::vector<const Entry*> added;
        std::vector<const Entry*> removed;
    };

    /// `context` outlives the file.
    SourceFile(const ReadContext& context, std::string path);
    SourceFile(const SourceFile&) = delete;
    SourceFile& operator=(const SourceFile&) = delete;
    ~SourceFile();

    /// Reads the file, keeping each entry whose text is unchanged. If it is not readable, all entries stay.
    Changes load(const LoadOptions& options);

    /// Gives an entry new text, removes it if `text` is empty, or appends one if `entry` is null.
    struct Edit {
        const Entry* entry;
        std::string text;
    };
    /// Makes all the edits, or none.
    Result<void> edit(const std::vector<Edit>& edits, Changes& changes);

    void drop_removed();

    /// Frees the objects, but not their strings and lists. No entry or place may be used afterwards.
    void release_objects();

    const std::string& path() const { return path_; }
    const std::string& name() const { return name_; }
    bool is_readable() const { return is_readable_; }
    bool is_imported() const { return !imported_files_.empty(); }
    bool is_missing() const { return is_missing_; }
    const ReadContext& context() const { return context_; }
    std::vector<Input> inputs() const;

    /// A path as the file writes it, from the working folder. Thread-safe.
    std::string resolve(std::string_view path) const { return lookups_.resolve(path_, path); }
    /// The paths of the prefabs that it names, under any settings, and whether a field names each.
    std::map<std::string, bool> mentioned_prefabs() const;
    /// Why it is not readable, and what its importer said.
    const Diagnostics& diagnostics() const { return diagnostics_; }
    std::vector<const Entry*> entries() const;
    bool has_findings_outside_entries() const { return !frame_.findings.empty(); }

    /// Calls `visit(finding, place)` for each finding in the current text.
    template <class Visit>
    void for_each_finding(const Visit& visit) const {
        for (const Finding& finding : frame_.findings) visit(finding, Place{&frame_, finding.offset});
        for (const Fragment* fragment : fragments_with_findings_) {
            const bool is_whole = fragment->live_entries == fragment->entries.size();
            for (const Finding& finding : fragment->findings) {
                if (!is_whole && fragment->entry_at(finding.offset)->is_removed) continue;
                visit(finding, Place{fragment, finding.offset});
            }
        }
    }

    /// With any edit that text() does not show yet.
    std::string_view entry_text(const Entry& entry) const;

    /// Brings text() and offset_of() up to date with edit() and LoadOptions::release_text.
    void prepare_text();
    std::string_view text() const { return text_.text(); }
    std::uint32_t offset_of(Place place) const;

    /// For an imported file, points `diagnostic` at where `offset` came from.
    void locate_origin(std::uint32_t offset, Diagnostic& diagnostic) const;

private:
    std::optional<Pages> obtain_text(const LoadOptions& options);
    void adopt(std::unique_ptr<Fragment> fragment, Changes& changes);
    void remove(Entry& entry, Changes& changes);
    void apply_edits();

    const ReadContext& context_;
    std::string path_;
    std::string name_;
    Pages text_;
    bool is_readable_ = false;
    bool is_text_released_ = false;
    bool is_missing_ = false;
    std::vector<Input> inputs_;
    mutable InputLog lookups_;
    Diagnostics diagnostics_;
    std::vector<std::string> imported_files_;
    std::vector<Origin> origins_;

    Fragment frame_;               ///< What stands around the entries.
    std::vector<Entry*> entries_;  ///< By Entry::order. Null where edit() removed one.
    std::uint32_t list_end_ = 0;
    /// Where each entry stands in `text_`, while edits are not yet part of it.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> spans_before_edits_;
    bool has_edits_ = false;
    std::unordered_map<const Fragment*, std::unique_ptr<Fragment>> fragments_;
    std::vector<const Fragment*> fragments_with_findings_;
    std::vector<const Fragment*> emptied_fragments_;
};

}  // namespace bake::scene
