#include <gmock/gmock.h>

#include <cstdio>

#include "format/printed.hpp"
#include "format/sample_scenes.hpp"
#include "format/test_types.hpp"
#include "inputs/disk.hpp"
#include "support/temp_folder.hpp"

namespace bake::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Opens the file's page in headless Chromium, and evaluates `steps`: expressions for driver.js. Returns the values
/// of those that have one.
std::vector<std::string> seen_on_page(const SceneFile& file, const std::vector<std::string>& steps) {
    std::string page = printed(inspect::view, file) + "<script>";
    page.append(must(read_file(BAKE_SOURCE_DIR "/tests/browser/driver.js")).text()).append("drive(() => [");
    for (const std::string& step : steps) page += step + ",\n";
    page += "].filter((value) => value !== undefined));</script>";
    const TempFolder folder;
    const std::string command =
        "chromium --headless --no-sandbox --disable-gpu --disable-background-networking --window-size=1280,800 "
        "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir='" +
        folder.path("profile") + "' --dump-dom 'file://" + folder.write("page.html", page) + "' >'" +
        folder.path("dom") + "' 2>'" + folder.path("log") + "'";
    EXPECT_EQ(pclose(popen(command.c_str(), "w")), 0) << folder.read("log");
    const std::string dom = folder.read("dom");
    const std::size_t start = dom.find("<xmp>") + 5;
    std::istringstream report(dom.substr(start, dom.rfind("</xmp>") - start));
    std::vector<std::string> lines;
    for (std::string line; std::getline(report, line);) lines.push_back(line);
    return lines;
}

TEST(Page, ShowsTheHierarchyComponentsMapAndSizes) {
    SceneBuilder scene = camp_scene();
    scene.set(0x60, pose_at(8, 0, -6));
    const std::vector<std::string> steps{
        "textsOf('.row .label')",
        "mapColours().length",
        "clickMap(mapColours()[1])",
        "textsOf('#inspector h3')",
        "shown('.row', 'flag')[0].click()",
        "textsOf('#inspector dd')",
        "typeSearch('hill/SCOUT/e')",
        "textsOf('.row .label')",
        "typeSearch('unit')",
        "shown('.row')[0].click()",
        "textsOf('#inspector h4')",
        "shown('#inspector a', 'Camp/Tent')[0].click()",
        "textsOf('#inspector h3') + location.hash",
        "typeSearch('')",
        "shown('.row', 'Camp')[0].querySelector('.toggle').click()",
        "textsOf('.row .label')",
        "textsOf('#by-component .bar-row')",
        "textsOf('#by-archetype .bar-row')",
    };
    EXPECT_THAT(seen_on_page(scene.file(), steps),
                ElementsAre("Arrow|Camp|Hill/Scout|Empty|Tent|#flag", "2", "Empty",
                            HasSubstr("|-9223372036854775808|18446744073709551615|"), "Camp/Hill/Scout/Empty",
                            "Look|Unit|Waypoint", "Tent#0000000000000020", "Arrow|Camp",
                            testing::StartsWith("LocalToWorld256 B|"), HasSubstr("LocalToWorld2 entities, 128 B")));
}

TEST(Page, KeepsMarkupInNamesAsText) {
    const std::string name = "</script><!--<script><img src=x onerror=alert(1)>&amp; \\\" @1 __proto__";
    SceneBuilder scene;
    scene.header.name = scene.objects[1].name = name;
    scene.set(1, Look{scene.asset(name), scene.list(std::vector<Asset>(300))});
    const Type tag{.name = name};
    scene.set(1, tag, nullptr);
    const std::vector<std::string> steps{"shown('.row')[0].click()", "document.title",
                                         "textsOf('.row .label')",   "textsOf('#inspector h4')",
                                         "textsOf('#inspector dd')", "shown('img').length"};
    EXPECT_THAT(
        seen_on_page(scene.file(), steps),
        ElementsAre(name, name, name + "|Look", AllOf(HasSubstr('"' + name + '"'), HasSubstr("and 44 more")), "0"));
}

TEST(Page, DrawsOnlyTheRowsInSightOfALargeAndDeepScene) {
    SceneBuilder city;
    for (std::uint32_t id = 1; id <= 100'000; ++id) {
        const std::uint32_t tree = (id - 1) / 10;
        const std::uint32_t member = (id - 1) % 10;
        const std::string name =
            member == 0 ? "Building" + std::to_string(tree) : "Detail" + std::to_string(member % 3);
        // The first half is one chain.
        city.objects[id] = {name, id <= 50'000 || member != 0 ? id - 1 : 0, tree % 5};
        Pose pose;
        pose.value.m[12] = static_cast<float>(id % 317);
        pose.value.m[14] = static_cast<float>(id % 313);
        city.set(id, pose);
    }
    const std::vector<std::string> steps{
        "textsOf('#scene-facts')",
        "typeSearch('detail1')",
        "textsOf('#match-count')",
        "shown('.row').length < 50",
        "typeSearch('building4999')",
        "shown('.row')[0].click()",
        "typeSearch('')",
        "textsOf('.row[aria-selected=true] .label')",
        "shown('*').length < 2000",
    };
    EXPECT_THAT(seen_on_page(city.file(), steps),
                ElementsAre(HasSubstr("100,000 entities"), "30,000 matches", "true", "Building4999", "true"));
}

TEST(Page, ShowsAnEmptyScene) {
    EXPECT_THAT(
        seen_on_page(SceneBuilder().file(), {"textsOf('#scene-facts')", "typeSearch('a')", "textsOf('#match-count')"}),
        ElementsAre(HasSubstr("0 entities"), "0 matches"));
}

}  // namespace
}  // namespace bake::test
