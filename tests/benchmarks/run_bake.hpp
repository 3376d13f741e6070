#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "benchmarks/measure.hpp"

namespace bake::bench {

inline pid_t start_bake(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), BAKE_PROGRAM);
    arguments.insert(arguments.end(), {"--quiet", "--no-config"});
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    pid_t child = 0;
    if (posix_spawn(&child, BAKE_PROGRAM, nullptr, nullptr, pointers.data(), environ) != 0) {
        throw std::runtime_error("cannot start bake");
    }
    return child;
}

/// The seconds that the whole process takes.
inline double time_bake(std::vector<std::string> arguments) {
    const Stopwatch watch;
    int status = -1;
    waitpid(start_bake(std::move(arguments)), &status, 0);
    if (status != 0) throw std::runtime_error("bake failed");
    return watch.seconds();
}

}  // namespace bake::bench
