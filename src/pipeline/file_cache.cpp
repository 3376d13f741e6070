#include "pipeline/file_cache.hpp"

#include "inputs/input_log.hpp"

namespace bake::pipeline {

const FileCache::File& FileCache::get(const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (const auto known = files_.find(path); known != files_.end()) return known->second;
    InputLog log(&log_->known());
    Result<Pages> contents = log.read(path);
    File& file = files_[path] = {log.inputs().front(), std::nullopt};
    if (contents) file.contents = *std::move(contents);
    return file;
}

std::vector<Input> FileCache::inputs() const {
    std::vector<Input> result = log_->inputs();
    for (const auto& [path, file] : files_) result.push_back(file.input);
    return result;
}

}  // namespace bake::pipeline
