#include "importers/unity/entities_package.hpp"

#include <algorithm>
#include <array>

namespace bake::importers::unity {
namespace {

struct PackageScript {
    std::string_view guid;
    std::string_view class_name;
};

/// In the order of EntitiesScript.
constexpr std::array<PackageScript, 6> package_scripts{
    {{"", ""},
     {"45a335734b1572644a6a5d09d87adc65", "SubScene"},
     {"6c5b58f8d31375342a221ed113e71008", "SceneSectionComponent"},
     {"054d1f64ae2e41abba98a63f7f0e8e4a", "BakingOnlyEntityAuthoring"},
     {"c16549610bfe4458aa9389201d072bb6", "LinkedEntityGroupAuthoring"},
     {"af892e4287c1f436baf5a5063049521a", "StaticOptimizeEntity"}}};

}  // namespace

EntitiesScript entities_script(std::string_view guid) {
    const auto index = std::ranges::find(package_scripts, guid, &PackageScript::guid) - package_scripts.begin();
    return index == std::ssize(package_scripts) ? EntitiesScript::none : static_cast<EntitiesScript>(index);
}

std::string_view class_name_of(EntitiesScript script) {
    return package_scripts.at(static_cast<std::size_t>(script)).class_name;
}

}  // namespace bake::importers::unity
