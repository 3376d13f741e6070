#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/arguments/invocation.hpp"
#include "cli/batch/output_guard.hpp"
#include "cli/output/console.hpp"
#include "cli/watch/input_monitor.hpp"
#include "cli/watch/publisher.hpp"

namespace bake::cli {

/// The passes of `bake watch`.
class WatchSession {
public:
    WatchSession(Invocation invocation, std::string output, OutputGuard outputs, InputMonitor& monitor,
                 Console& console);

    /// Returns only if it cannot go on.
    Status run();

private:
    /// Brings the project up to date. False if the process must start again for that.
    bool take_changes(const std::set<std::string>& changed);
    void reload_config();
    void reload_project();
    Outcome run_pass();
    std::vector<Input> all_inputs() const;
    Result<void> check_new_inputs(const std::vector<Input>& inputs);
    void announce(const Outcome& outcome, const std::set<std::string>& changed);

    Invocation invocation_;
    std::string scene_;
    std::string output_;
    OutputGuard outputs_;
    InputMonitor& monitor_;
    Console& console_;
    Publisher publisher_;
    std::optional<Workspace> workspace_;
    Diagnostics config_messages_;
    Diagnostics project_messages_;
    std::vector<Input> project_inputs_;
    std::set<std::string> loaded_plugins_;  ///< A library is never unloaded.
    std::set<std::string> checked_inputs_;
    bool is_outdated_ = false;  ///< Only a new process can take the changes.
};

}  // namespace bake::cli
