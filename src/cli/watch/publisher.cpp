#include "cli/watch/publisher.hpp"

#include <algorithm>
#include <charconv>

#include "bake/runtime/patch.hpp"
#include "core/text.hpp"
#include "inputs/input_log.hpp"
#include "inputs/path.hpp"
#include "os/output_file.hpp"

namespace bake::cli {
namespace {

constexpr std::string_view patch_suffix = ".patch";
constexpr std::size_t patch_digits = 6;

std::uint64_t highest_patch_number(const std::string& folder) {
    std::uint64_t highest = 0;
    for (const std::string& name : InputLog().list(folder)) {
        std::uint64_t number = 0;
        const char* rest = std::from_chars(name.data(), name.data() + name.size(), number).ptr;
        if (rest == patch_suffix) highest = std::max(highest, number);
    }
    return highest;
}

}  // namespace

Publisher::Publisher(std::string output, std::string patch_folder)
    : output_(std::move(output)), patch_folder_(std::move(patch_folder)) {
    if (patch_folder_.empty()) return;
    os::create_folders(patch_folder_);  // The first patch reports a failure.
    last_number_ = highest_patch_number(patch_folder_);
}

void Publisher::publish(const Result<std::span<const std::byte>>& scene, Outcome& outcome) {
    const bool was_in_step = std::exchange(is_in_step_, false);
    if (!scene) return outcome.fail(outcome.scene, scene.error().message);
    std::vector<std::byte> patch;
    if (!patch_folder_.empty()) patch = was_in_step ? std::move(outcome.pass.patch) : patch_from_disk(*scene, outcome);

    // Both are complete before either appears, so a full disk cannot part them.
    Result<os::StagedFile> output = os::StagedFile::write(output_, {as_text(*scene)});
    if (!output) return outcome.fail(output_, output.error().message);
    const std::string path = patch_path(last_number_ + 1);
    std::optional<Result<os::StagedFile>> staged_patch;
    if (!patch.empty() && !staged_patch.emplace(os::StagedFile::write(path, {as_text(patch)}))) {
        return outcome.fail(path, staged_patch->error().message);
    }
    if (const Result<void> done = output->commit(); !done) return outcome.fail(output_, done.error().message);
    if (staged_patch) {
        if (const Result<void> done = (*staged_patch)->commit(); !done) return outcome.fail(path, done.error().message);
        outcome.patch_file = path;
        ++last_number_;
    }
    is_in_step_ = true;
}

std::vector<std::byte> Publisher::patch_from_disk(std::span<const std::byte> scene, Outcome& outcome) const {
    const Result<SceneFile> before = os::is_stream(output_) ? Error{"it is no file"} : SceneFile::open(output_);
    if (before && as_text(before->bytes()) == as_text(scene)) return {};
    const Result<SceneFile> after = before ? SceneFile::open(scene) : before;
    Result<std::vector<std::byte>> patch = after ? make_patch(*before, *after) : after.error();
    if (patch) return std::move(*patch);
    if (last_number_ != 0) {
        outcome.pass.diagnostics.push_back(
            {.severity = Severity::warning,
             .file = output_,
             .message = "no patch leads here from " + patch_path(last_number_) + ": " + patch.error().message});
    }
    return {};
}

std::string Publisher::patch_path(std::uint64_t number) const {
    std::string name = std::to_string(number);
    name.insert(0, patch_digits - std::min(patch_digits, name.size()), '0');
    return join_path(patch_folder_, name.append(patch_suffix));
}

}  // namespace bake::cli
