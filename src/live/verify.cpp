#include "live/verify.hpp"

#include <algorithm>

#include "pipeline/actors.hpp"

namespace bake::live {
namespace {

using pipeline::Effect;
using pipeline::EffectKind;

std::string effect_subject(const Effect& effect, const world::ComponentTypes& types) {
    switch (effect.kind) {
        case EffectKind::create: return "an additional entity";
        case EffectKind::destroy: return "the destruction";
        case EffectKind::section: return "the section";
        case EffectKind::usage: return "the transform usage";
        case EffectKind::warning: return "a warning";
        default: return "the component " + types.with_layout(effect.detail)->type->name;
    }
}

/// The first effect in which two unequal lists differ.
Effect first_difference(std::string_view clean, std::string_view live) {
    while (!clean.empty() && !live.empty()) {
        const auto a = pipeline::take_item<Effect>(clean);
        const auto b = pipeline::take_item<Effect>(live);
        if (a.kind != b.kind || a.entity != b.entity || a.detail != b.detail || a.bytes != b.bytes) return a;
    }
    return pipeline::take_item<Effect>(clean.empty() ? live : clean);
}

std::string blame(const pipeline::Setup& project, const pipeline::Pass& clean, const pipeline::Memo& live) {
    for (const auto& [actor, is_baker, record] : records_in_run_order(project, clean)) {
        const char* const* start = live.find(record.head.key);
        if (start == nullptr || pipeline::Record::at(*start).effects == record.effects) continue;
        const Effect effect = first_difference(record.effects, pipeline::Record::at(*start).effects);
        const FlatMap<world::Row*> rows = clean.storage.make_index();
        world::Row* const* row = rows.find(effect.entity);
        if (row == nullptr) row = rows.find(record.head.subject);
        return ": the " + actor->label + " gave another result for " +
               effect_subject(effect, project.registry.components) +
               (row != nullptr ? " of " + quote((*row)->path()) : "") +
               "; it must keep no state, and read files and settings only through its context";
    }
    return {};
}

}  // namespace

std::optional<std::string> find_difference(const pipeline::Setup& project, scene::SourceFile& file,
                                           pipeline::FileCache& files, unsigned threads, const LiveOutcome& live) {
    file.prepare_text();
    const std::string text(file.text());
    scene::SourceFile copy(project.context, file.path());
    copy.load({.threads = threads, .contents = file.is_imported() ? nullptr : &text});
    // An imported file that was saved again meanwhile is the next pass's business.
    if (copy.text() != text) return std::nullopt;

    pipeline::PassRun run(project, copy, files);
    const pipeline::Memo nothing;
    run.run(copy.entries(), {threads, &nothing});
    run.add_prefab_warnings();
    const Diagnostics diagnostics = run.messages.finish(project.strict);
    std::string difference = "this pass differs from a clean bake";
    if (has_errors(diagnostics)) return difference + ", which fails: " + diagnostics.front().message;
    const Result<Pages> bytes = run.encode();
    if (bytes && std::ranges::equal(bytes->bytes(), live.bytes)) {
        if (diagnostics == live.diagnostics) return std::nullopt;
        difference += " in its warnings";
    }
    return difference + blame(project, *run.pass, live.records);
}

}  // namespace bake::live
