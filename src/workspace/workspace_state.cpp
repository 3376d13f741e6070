#include "workspace/workspace_state.hpp"

#include <algorithm>

#include "core/padded.hpp"
#include "core/parallel.hpp"
#include "live/verify.hpp"
#include "os/processors.hpp"

namespace bake {

namespace {

void describe(const pipeline::Setup& setup, const pipeline::PassRun& run, PassResult& result) {
    for (const auto& [name, seconds] : run.phases()) result.phases.push_back({name, seconds});
    const auto& pass = run.pass;
    for (const pipeline::Step& step : setup.schedule.steps) {
        result.systems.push_back({step.system->name, step.groups.back()});
    }
    if (!pass) return;
    for (const pipeline::Worker& worker : pass->workers) {
        result.baker_runs += worker.baker_runs;
        for (std::size_t step = 0; step < worker.systems.size(); ++step) {
            result.systems[step].runs += worker.systems[step].runs;
            result.systems[step].seconds += worker.systems[step].seconds;
        }
        result.reasons.insert(result.reasons.end(), worker.reasons.begin(), worker.reasons.end());
    }
    result.reasons.resize(std::min(result.reasons.size(), pipeline::max_reasons));
}

}  // namespace

Workspace::State::State(Project project, std::string path, WorkspaceOptions options)
    : project_(std::move(project)), path_(std::move(path)), options_(std::move(options)) {
    options_.live |= options_.verify;
    if (options_.threads == 0) options_.threads = os::available_threads();
    constexpr unsigned most_threads = 256;
    options_.threads = std::min(options_.threads, most_threads);
}

PassResult Workspace::State::bake() {
    const Stopwatch watch;
    if (!options_.live) {
        file_.reset();
        known_ = std::make_unique<KnownInputs>();
        files_.reset();
    }
    if (!files_) files_.emplace(known());
    take_changes();
    if (!file_) {
        file_ = std::make_unique<scene::SourceFile>(project_.state().context, path_);
        is_file_stale_ = true;
        if (options_.live) tracker_.emplace(project_.state().context.types);
    }
    pipeline::PassRun run(project_.state(), *file_, *files_);
    read_scene();
    run.lap("read");

    PassResult result;
    options_.live ? bake_live(run, result) : bake_once(run, result);
    if (file_->is_readable()) prefab_inputs_ = run.graph.log().inputs();
    describe(project_.state(), run, result);
    result.ok = !has_errors(result.diagnostics);
    result.seconds = watch.seconds();
    return result;
}

void Workspace::State::read_scene() {
    if (!is_file_stale_ && file_->is_readable()) return;
    const std::optional<std::string>& contents = carried_text_ ? carried_text_ : options_.contents;
    const scene::SourceFile::Changes changes = file_->load({.known = &known(),
                                                            .threads = options_.threads,
                                                            .hash = options_.hash_scene,
                                                            .release_text = !options_.live,
                                                            .contents = contents ? &*contents : nullptr});
    is_file_stale_ = false;
    has_direct_edits_ = carried_text_.has_value();
    carried_text_.reset();
    if (options_.live) absorb(changes);
}

void Workspace::State::absorb(const scene::SourceFile::Changes& changes) {
    tracker_->apply(changes);
    ledger_.remove(changes.removed);
    file_->drop_removed();
}

void Workspace::State::bake_once(pipeline::PassRun& run, PassResult& result) {
    run.run(file_->entries(), {options_.threads, nullptr, false, 0, options_.observer});
    run.add_prefab_warnings();
    result.diagnostics = run.messages.finish(project_.options().strict);
    result.objects = run.scene ? run.scene->size() : 0;
    if (has_errors(result.diagnostics)) return;
    run.release_objects();
    Result<Pages> bytes = run.encode();
    if (!bytes) return fail(result, bytes.error().message);
    output_ = *std::move(bytes);
    result.entities = run.filtered->entities.size();
}

void Workspace::State::bake_live(pipeline::PassRun& run, PassResult& result) {
    live::Selection selection;
    live::Ledger::Replaced replaced;
    if (file_->is_readable()) {
        ledger_.forget_prefab_warnings(tracker_->refresh(run.graph));
        if (project_.state().schedule.has_world_system() || file_->name() != baked_name_) tracker_->mark_everything();
        selection = tracker_->select(*file_);
        replaced = ledger_.open(selection);
    }
    const std::size_t objects_elsewhere = ledger_.objects() - replaced.objects;
    run.run(selection.entries,
            {options_.threads, &replaced.memo, options_.explain_reruns, objects_elsewhere, options_.observer});
    if (file_->is_readable()) ledger_.add_warnings(run);
    result.diagnostics = run.messages.finish(project_.options().strict);
    result.objects = objects_elsewhere + (run.scene ? run.scene->size() : 0);
    if (has_errors(result.diagnostics)) return;

    Result<Pages> bytes = run.encode();
    if (!bytes) return fail(result, bytes.error().message);
    Result<std::vector<std::byte>> patch = publish(selection, replaced.entity_ids, *std::move(bytes));
    if (!patch) return fail(result, patch.error().message);
    result.patch = *std::move(patch);
    ledger_.commit(selection, run);
    tracker_->clear();
    baked_name_ = file_->name();
    files_->forget_if([&](const std::string& path) { return !ledger_.is_read(path); });
    result.entities = ledger_.entities();
    run.lap("patch");
    if (options_.verify) verify(result);
}

Result<std::vector<std::byte>> Workspace::State::publish(const live::Selection& selection,
                                                         std::span<const std::uint64_t> old_ids, Pages bytes) {
    if (store_)
        return selection.is_everything ? store_->replace_all(std::move(bytes))
                                       : store_->replace(old_ids, bytes.bytes());
    Result<runtime::SceneStore> store = runtime::SceneStore::open(std::move(bytes), options_.threads);
    if (!store) return store.error();
    store_ = *std::move(store);
    return std::vector<std::byte>();
}

void Workspace::State::verify(PassResult& result) {
    const Result<std::span<const std::byte>> bytes = store_->bytes();
    if (!bytes) return fail(result, bytes.error().message);
    const pipeline::Memo records = ledger_.memo();
    const std::optional<std::string> difference = live::find_difference(
        project_.state(), *file_, *files_, options_.threads, {*bytes, result.diagnostics, records});
    const auto copy_of = [](std::span<const std::byte> from) {
        return padded_copy({reinterpret_cast<const char*>(from.data()), from.size()});
    };
    if (!difference) {
        verified_ = copy_of(*bytes);
        return;
    }
    // A failed pass publishes nothing, so the store goes back, and the next pass starts from nothing.
    result.patch.clear();
    if (!verified_ || !store_->replace_all(copy_of(verified_->bytes()))) store_.reset();
    ledger_.remove_all(false);
    tracker_->mark_everything();
    fail(result, *difference);
}

void Workspace::State::fail(PassResult& result, std::string message) const {
    result.diagnostics.insert(result.diagnostics.begin(), {.file = path_, .message = std::move(message)});
}

Result<std::span<const std::byte>> Workspace::State::output() {
    if (store_) return store_->bytes();
    if (output_) return std::span<const std::byte>(output_->bytes());
    return Error{"no pass has succeeded yet"};
}

std::vector<Input> Workspace::State::inputs() const {
    InputLog log;
    for (const std::vector<Input>& inputs : {file_ ? file_->inputs() : std::vector<Input>(), prefab_inputs_,
                                             files_ ? files_->inputs() : std::vector<Input>()})
        log.add(inputs);
    if (!options_.contents) log.add({{path_}});
    return log.inputs();
}

void Workspace::State::file_changed(const std::string& path) {
    changed_files_.insert(path);
}

void Workspace::State::take_changes() {
    const std::set<std::string> changed = std::exchange(changed_files_, {});
    if (changed.empty() || !file_) return;
    known().doubt(changed);
    if (std::ranges::any_of(changed, [&](const std::string& path) { return KnownInputs::are_one_file(path, path_); })) {
        is_file_stale_ = true;
        carried_text_.reset();
    }
    std::vector<Input> others = file_->inputs();
    std::erase_if(others, [&](const Input& input) { return input.path == path_; });
    if (!known().are_current(others) || !known().are_current(files_->log().inputs())) {
        set_project(project_);
        files_.emplace(known());
        file_ = std::make_unique<scene::SourceFile>(project_.state().context, path_);
        is_file_stale_ = true;
        tracker_.emplace(project_.state().context.types);
    }
    for (const Input& input : files_->inputs()) {
        if (known().current(input) == input) continue;
        files_->forget_if([&](const std::string& cached) { return cached == input.path; });
        if (tracker_) ledger_.mark_readers(input.path, *tracker_);
    }
}

void Workspace::State::set_project(Project project) {
    if (file_ && has_direct_edits_ && !is_file_stale_) carried_text_ = scene_text();
    const Options& before = project_.options();
    // A library is never unloaded, so one path always means the same code.
    ledger_.remove_all(before.plugins == project.options().plugins &&
                       before.linked_plugins == project.options().linked_plugins);
    tracker_.reset();
    file_.reset();
    project_ = std::move(project);
}

std::string Workspace::State::scene_text() {
    if (!file_) return carried_text_.value_or("");
    file_->prepare_text();
    return std::string(file_->text());
}

}  // namespace bake
