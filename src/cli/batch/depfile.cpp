#include "cli/batch/depfile.hpp"

#include <filesystem>

#include "core/output_file.hpp"
#include "core/text.hpp"

namespace bake::cli {
namespace {

Result<std::string> make_word(const std::string& path) {
    if (path.find_first_of("\n\r\t") != std::string::npos || path.ends_with('\\')) {
        return Error{"a depfile cannot hold the path " + quote(path)};
    }
    std::string word;
    std::size_t backslashes = 0;
    for (const char c : path) {
        if (c == ' ') word.append(backslashes, '\\');
        if (c == ' ' || c == '#' || c == ':') word += '\\';
        if (c == '$') word += '$';
        word += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return word;
}

}  // namespace

Result<void> Depfile::add(const std::string& target, const std::vector<Input>& inputs) {
    const Result<std::string> target_word = make_word(target);
    if (!target_word) return target_word.error();
    std::string rule = *target_word + ":";
    std::set<std::string> listed;
    for (const Input& input : inputs) {
        const Result<std::string> word = make_word(witness(input));
        if (!word) return word.error();
        if (!word->empty() && listed.insert(*word).second) rule += " \\\n  " + *word;
    }
    rules_ += rule + "\n";
    prerequisites_.merge(listed);
    return {};
}

std::string Depfile::text() const {
    std::string text = rules_;
    // Without these empty rules, Make would refuse to build once a prefab is deleted.
    for (const std::string& word : prerequisites_) text += word + ":\n";
    return text;
}

std::string Depfile::witness(const Input& input) const {
    if (input.kind == Input::Kind::file) return is_stream(input.path) ? "" : input.path;
    // A missing file would make every build run again, but creating it touches the nearest folder.
    std::filesystem::path folder = input.path;
    std::error_code ignored;
    while (folder.has_relative_path() && !std::filesystem::is_directory(folder, ignored)) folder = folder.parent_path();
    if (folder.empty()) folder = ".";
    // So does writing an output there.
    return outputs_.writes_under(folder) ? "" : folder.string();
}

}  // namespace bake::cli
