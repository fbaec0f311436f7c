// Linked into the sanitised programs, to make AddressSanitizer work with SystemC's QuickThreads coroutines.
// SystemC announces each switch of stacks, but three things go wrong:
// - It gives no bounds for the main stack. The next exception then leaves stale red zones, and false reports.
// - It drops the fake stack at each switch, so the check for use after return would destroy live locals.
// - A thread that waits for ever still owns what its locals hold, but the leak check does not scan its stack.
#include <dlfcn.h>
#include <pthread.h>
#include <sanitizer/lsan_interface.h>

#include <cstddef>
#include <set>
#include <utility>

namespace {

std::pair<const void*, std::size_t> main_stack() {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    std::size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return {bottom, size};
}

}  // namespace

extern "C" {

// The default status, 1, is one that an engine may end with.
const char* __asan_default_options() { return "detect_stack_use_after_return=0:exitcode=70"; }
const char* __ubsan_default_options() { return "exitcode=70"; }

// Takes the place of the function in GCC's shared run-time library.
void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, std::size_t size) {
    static const auto original =
        reinterpret_cast<decltype(&__sanitizer_start_switch_fiber)>(dlsym(RTLD_NEXT, __func__));
    static const auto own = main_stack();
    static std::set<const void*> scanned;
    if (bottom == nullptr) return original(fake_stack, own.first, own.second);
    if (scanned.insert(bottom).second) __lsan_register_root_region(bottom, size);
    original(fake_stack, bottom, size);
}
}
