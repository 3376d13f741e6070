#include "core/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "core/descriptor.hpp"
#include "core/files.hpp"

namespace bake {
namespace {

MappedFile try_mapping(const std::string& path) {
    struct stat status {};
    // A named pipe must be opened only once, so look before opening.
    if (path.find('\0') != std::string::npos || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file || fstat(file.get(), &status) != 0) return {};
    const auto size = static_cast<std::size_t>(status.st_size);
    void* mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (mapping == MAP_FAILED) return {};
    return {{static_cast<const std::byte*>(mapping), size},
            std::shared_ptr<void>(mapping, [size](void* start) { munmap(start, size); })};
}

}  // namespace

Result<MappedFile> map_file(const std::string& path) {
    if (MappedFile mapped = try_mapping(path); mapped.owner) return mapped;
    Result<Pages> contents = read_file(path);
    if (!contents) return contents.error();
    auto pages = std::make_shared<Pages>(std::move(*contents));
    return MappedFile{pages->bytes(), pages};
}

}  // namespace bake
