#include "core/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <cstdlib>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "core/files.hpp"

namespace bake {

unsigned available_threads() {
    unsigned count = std::thread::hardware_concurrency();
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = static_cast<unsigned>(CPU_COUNT(&allowed));
    if (const Result<Pages> limit = read_file("/sys/fs/cgroup/cpu.max")) {
        char* rest = nullptr;
        const unsigned long quota = std::strtoul(limit->text().data(), &rest, 10);
        const unsigned long period = std::strtoul(rest, nullptr, 10);
        if (quota != 0 && period != 0) count = std::min(count, static_cast<unsigned>((quota + period - 1) / period));
    }
    return std::max(count, 1U);
}

void parallel_for(unsigned threads, std::size_t count, const std::function<void(std::size_t, unsigned)>& task) {
    if (threads <= 1 || count <= 1) {
        for (std::size_t index = 0; index < count; ++index) task(index, 0);
        return;
    }
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto work = [&](unsigned worker) {
        try {
            for (std::size_t index = next++; index < count && !failed; index = next++) task(index, worker);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> others;
        for (unsigned worker = 1; worker < std::min<std::size_t>(threads, count); ++worker) {
            try {
                others.emplace_back(work, worker);
            } catch (const std::system_error&) {
                break;  // The threads that did start do all the work.
            }
        }
        work(0);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace bake
