#pragma once

#include <map>

#include <tuple>
#include "importers/unity/context.hpp"

namespace bake::importers::unity {

/// Spells the assets of a Unity project for a scene file.
class AssetNames {
public:
    explicit AssetNames(Context& context) : context_(context) {}

    struct Source {
        std::string path;      ///< From the project's folder.
        std::string part;      ///< A file id, or what stands for a whole model. Empty for the file itself.
        bool is_part_implied;  ///< The file's name is enough for a game.
        bool operator<(const Source& other) const {
            return std::tie(path, part, is_part_implied) < std::tie(other.path, other.part, other.is_part_implied);
        }
    };

    /// The name, or with `may_locate` an object that also says where it is, if the name would not lead there.
    Value spell(const Source& source, Place place, bool may_locate);

private:
    struct Spelling {
        std::string name;
        Value located;  ///< Null if the name is enough.
        bool is_outside_root = false;
    };

    Spelling make_spelling(const Source& source, Place place);

    Context& context_;
    std::map<Source, Spelling> known_;
};

}  // namespace bake::importers::unity
