#pragma once

#include <set>
#include <string>
#include <vector>

#include "bake/core/input.hpp"
#include "bake/core/result.hpp"
#include "cli/output_guard.hpp"

namespace bake::cli {

/// Rules that Make and Ninja read back.
class Depfile {
public:
    explicit Depfile(const OutputGuard& outputs) : outputs_(outputs) {}

    Result<void> add(const std::string& target, const std::vector<Input>& inputs);

    std::string text() const;

private:
    /// The path whose time of change tells that `input` has changed, or nothing.
    std::string witness(const Input& input) const;

    const OutputGuard& outputs_;
    std::string rules_;
    std::set<std::string> prerequisites_;
};

}  // namespace bake::cli
