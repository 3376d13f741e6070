#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace bake::test {

/// A new folder that is removed with its contents.
class TempFolder {
public:
    TempFolder() {
        std::random_device random;
        do {
            root_ =
                (std::filesystem::temp_directory_path() / ("bake-test-" + std::to_string(random()))).generic_string();
        } while (!std::filesystem::create_directory(root_));
    }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    const std::string& root() const { return root_; }
    std::string path(std::string_view name) const { return root_ + "/" + std::string(name); }

    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view contents) const {
        std::filesystem::create_directories(native(name).parent_path());
        std::ofstream(native(name), std::ios::binary) << contents;
        return path(name);
    }

    /// False where links need a privilege, as on Windows.
    bool link(std::string_view name, const std::string& target) const {
        std::error_code error;
        std::filesystem::create_symlink(target, native(name), error);
        return !error;
    }

    std::string read(std::string_view name) const {
        std::ostringstream contents;
        contents << std::ifstream(native(name), std::ios::binary).rdbuf();
        return contents.str();
    }

private:
    /// Windows would read a plain string in its code page.
    std::filesystem::path native(std::string_view name) const {
        const std::string text = path(name);
        return std::u8string(text.begin(), text.end());
    }

    std::string root_;
};

}  // namespace bake::test
