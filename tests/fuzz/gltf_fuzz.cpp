#include <cstddef>
#include <cstdint>

#include "fuzz/import_fuzzing.hpp"
#include "support/temp_folder.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const bake::test::TempFolder folder;
    static bake::test::ImportRun run;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    // Keeps the URIs of buffers inside the empty folder.
    for (const std::string_view way_out : {"..", "\"/", "\"\\", "%", "\\u"}) {
        if (bytes.find(way_out) != std::string_view::npos) return 0;
    }
    run.as_prefab = size % 2 == 0;
    bake::test::check_import(run, folder.path("fuzz.glb"), bytes);
    return 0;
}
