#pragma once

#include <variant>

#include "cli/arguments/invocation.hpp"
#include "cli/output/console.hpp"
#include "cli/status.hpp"

namespace bake::cli {

/// Gives a status if nothing is left to do: after help, the version or an error.
std::variant<Invocation, Status> parse_command_line(const Words& process_arguments, Console& console);

}  // namespace bake::cli
