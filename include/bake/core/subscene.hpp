#pragma once

#include <string>

namespace bake {

/// A scene that another one refers to.
struct Subscene {
    std::string path{};  ///< Of its source file.
    std::string name{};  ///< As references to it have it, such as "towns/a.entities".

    bool operator==(const Subscene&) const = default;
};

}  // namespace bake
