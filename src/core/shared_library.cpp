#include "core/shared_library.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <cstring>

namespace bake {

Result<void> check_library_size(std::string_view bytes) {
    Elf64_Ehdr header{};
    if (!bytes.starts_with(ELFMAG)) return Error{"it is not a shared library"};
    std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
    // Linkers put the table of sections last.
    const bool is_whole = bytes.size() >= sizeof header && header.e_shoff <= bytes.size() &&
                          std::size_t{header.e_shnum} * header.e_shentsize <= bytes.size() - header.e_shoff;
    if (header.e_ident[EI_CLASS] != ELFCLASS32 && !is_whole) return Error{"the library is cut short"};
    return {};
}

Result<void*> load_symbol(const std::string& path, const char* symbol) {
    // Without a slash, dlopen would search the system's folders instead.
    const std::string local_path = path.find('/') == std::string::npos ? "./" + path : path;
    void* library = dlopen(local_path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) return Error{dlerror()};  // NOLINT(concurrency-mt-unsafe): it is per thread.
    return dlsym(library, symbol);
}

}  // namespace bake
