#include "cli/watch/watch_session.hpp"

#include <algorithm>

#include "cli/arguments/config_file.hpp"
#include "cli/output/json_lines.hpp"
#include "core/stopwatch.hpp"
#include "os/output_file.hpp"
#include "os/process.hpp"

namespace bake::cli {
namespace {

bool any_changed(const std::vector<Input>& inputs, const std::set<std::string>& changed) {
    return std::any_of(inputs.begin(), inputs.end(), [&](const Input& input) { return changed.contains(input.path); });
}

/// What a running session cannot change.
auto fixed_settings(const Settings& settings) {
    return std::tie(settings.out_dir, settings.report, settings.patch_dir, settings.verify, settings.jobs,
                    settings.diagnostics, settings.quiet, settings.verbose);
}

}  // namespace

WatchSession::WatchSession(Invocation invocation, std::string output, OutputGuard outputs, InputMonitor& monitor,
                           Console& console)
    : invocation_(std::move(invocation)),
      scene_(invocation_.operands[0]),
      output_(std::move(output)),
      outputs_(std::move(outputs)),
      monitor_(monitor),
      console_(console),
      publisher_(output_, invocation_.settings.patch_dir) {}

Status WatchSession::run() {
    monitor_.expect(scene_);
    reload_project();
    for (std::set<std::string> changed;; changed = monitor_.wait()) {
        const Stopwatch stopwatch;
        if (!take_changes(changed)) {
            console_.note("restarting, since a plugin or an option has changed");
            return console_.error("", os::restart_process(invocation_.process_arguments).message);
        }
        Outcome outcome = run_pass();
        const std::vector<Input> inputs = all_inputs();
        if (const Result<void> safe = check_new_inputs(inputs); !safe)
            return console_.usage_error(safe.error().message);
        monitor_.set_inputs(inputs);
        // It may have read half a file, and another pass follows anyway.
        if (!outcome.pass.ok && monitor_.has_changes()) continue;

        const os::StopSignalsHeld held;
        if (outcome.pass.ok) publisher_.publish(workspace_->output(), outcome);
        outcome.pass.seconds = stopwatch.seconds();
        announce(outcome, changed);
    }
}

bool WatchSession::take_changes(const std::set<std::string>& changed) {
    const bool config_changed = any_changed(invocation_.config_files, changed);
    if (config_changed) reload_config();
    is_outdated_ |= any_changed(invocation_.response_files, changed);
    for (const std::string& path : changed) is_outdated_ |= loaded_plugins_.contains(path);
    // A new process would give up at a broken config.
    if (is_outdated_ && !has_errors(config_messages_)) return false;
    if (config_changed || any_changed(project_inputs_, changed)) reload_project();
    for (const std::string& path : changed) {
        if (workspace_) workspace_->file_changed(path);
    }
    return true;
}

void WatchSession::reload_config() {
    Invocation next = invocation_;
    config_messages_.clear();
    read_config(next, config_messages_);
    invocation_.config_files = next.config_files;
    if (has_errors(config_messages_)) return;
    is_outdated_ |= fixed_settings(next.settings) != fixed_settings(invocation_.settings);
    invocation_.settings = next.settings;
}

void WatchSession::reload_project() {
    const Settings& settings = invocation_.settings;
    project_inputs_.clear();
    for (const Words* paths : {&settings.plugins, &settings.types}) {
        for (const std::string& path : *paths) {
            monitor_.expect(path);
            project_inputs_.push_back({path});
        }
    }
    loaded_plugins_.insert(settings.plugins.begin(), settings.plugins.end());
    project_messages_.clear();
    const std::optional<Project> project = Project::load(project_options(settings), project_messages_);
    if (!project) return;
    if (workspace_) return workspace_->set_project(*project);
    workspace_.emplace(*project, scene_,
                       WorkspaceOptions{.live = true,
                                        .verify = settings.verify,
                                        .explain_reruns = settings.verbose,
                                        .threads = thread_count(settings)});
}

Outcome WatchSession::run_pass() {
    Diagnostics before = config_messages_;
    before.insert(before.end(), project_messages_.begin(), project_messages_.end());
    Outcome outcome{scene_, output_};
    if (workspace_ && !has_errors(before)) outcome.pass = workspace_->bake();
    outcome.pass.diagnostics.insert(outcome.pass.diagnostics.begin(), before.begin(), before.end());
    return outcome;
}

std::vector<Input> WatchSession::all_inputs() const {
    std::vector<Input> inputs{{scene_}};
    for (const std::vector<Input>& more : {invocation_.response_files, invocation_.config_files, project_inputs_,
                                           workspace_ ? workspace_->inputs() : std::vector<Input>(),
                                           workspace_ ? workspace_->lookups() : std::vector<Input>()}) {
        inputs.insert(inputs.end(), more.begin(), more.end());
    }
    return inputs;
}

Result<void> WatchSession::check_new_inputs(const std::vector<Input>& inputs) {
    for (const Input& input : inputs) {
        if (!checked_inputs_.insert(input.path).second) continue;
        if (Result<void> safe = outputs_.check(input.path); !safe) return safe;
    }
    return {};
}

void WatchSession::announce(const Outcome& outcome, const std::set<std::string>& changed) {
    for (const std::string& path : changed) console_.detail(path + " has changed");
    console_.report(outcome.pass.diagnostics);
    for (const std::string& reason : outcome.pass.reasons) console_.detail("  " + reason);
    console_.note(describe(outcome));
    const std::string& report = invocation_.settings.report;
    if (report.empty()) return;
    const Result<void> appended = os::append_to_file(report, report_json(outcome) + "\n");
    if (!appended) console_.error(report, appended.error().message);
}

}  // namespace bake::cli
