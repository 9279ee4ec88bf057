// What the Itanium C++ ABI asks of a runtime, and libstdc++'s odds and ends.
#include <chrono>

#include "lambdavr/game/libraries/linux/linux.h"
#include "lambdavr/game/libraries/linux/types.h"

namespace fl::x86 {

void defineCppSupport(Process& process) {
    auto& types = process.keep<Types>(process);
    process.define("__dynamic_cast", [&types](Address object, Address, Address wanted) {
        const Address table = load(object);
        return types.findBase(load(table - 4), wanted, object + load(table - 8)).value_or(0);
    });
    process.define("__cxa_guard_acquire", [](Address guard) { return load<uint8_t>(guard) == 0; });
    process.define("__cxa_guard_release", [](Address guard) { store(guard, uint8_t{1}); });
    process.define("__cxa_demangle", [&process](const char* name, Address, Address, Address status) {
        if (status) store(status, 0);
        return process.heap.copy(name);
    });
    process.define(
        "_ZNSt6chrono3_V212steady_clock3nowEv _ZNSt6chrono3_V212system_clock3nowEv",
        [](Address result, Call& call) {
            store(result, std::chrono::system_clock::now().time_since_epoch() / std::chrono::nanoseconds(1));
            call.pop(4);
            return result;
        });
    process.defineConstant(
        0,
        "__cxa_guard_abort _ZNSt8ios_base4InitC1Ev _ZNSt8ios_base4InitD1Ev _ZSt21ios_base_library_initv "
        "_ZNSaIcEC1Ev _ZNSaIcEC2Ev _ZNSaIcEC1ERKS_ _ZNSaIcEC2ERKS_ _ZNSaIcED1Ev _ZNSaIcED2Ev");
    process.defineFatal("found a fault in itself and stopped",
                        "__cxa_pure_virtual _ZSt9terminatev __cxa_call_unexpected");
    defineCppExceptions(process, types);

    // A pool of memory is just the heap. Its functions are the destructors, allocate, deallocate and
    // is_equal.
    process.define("_ZNSt3pmr28unsynchronized_pool_resource11do_allocateEjj",
                   [&process](Address, uint32_t size) { return process.heap.allocate(size); });
    process.define("_ZNSt3pmr28unsynchronized_pool_resource13do_deallocateEPvjj",
                   [&process](Address, Address block) { process.heap.release(block); });
    process.defineConstant(
        0,
        "_ZNSt3pmr28unsynchronized_pool_resourceD1Ev _ZNSt3pmr28unsynchronized_pool_resourceD2Ev "
        "_ZNSt3pmr28unsynchronized_pool_resource7releaseEv");
    const Address pool = process.heap.allocate(24),
                  nothing = process.find("_ZNSt3pmr28unsynchronized_pool_resourceD1Ev");
    store(pool,
          std::array{pool + 4, nothing, nothing,
                     process.find("_ZNSt3pmr28unsynchronized_pool_resource11do_allocateEjj"),
                     process.find("_ZNSt3pmr28unsynchronized_pool_resource13do_deallocateEPvjj"), nothing});
    process.defineConstant(pool, "_ZNSt3pmr20get_default_resourceEv _ZNSt3pmr19new_delete_resourceEv");
    process.define(
        "_ZNSt3pmr28unsynchronized_pool_resourceC1ERKNS_12pool_optionsEPNS_15memory_resourceE "
        "_ZNSt3pmr28unsynchronized_pool_resourceC2ERKNS_12pool_optionsEPNS_15memory_resourceE",
        [pool](Address object) { store(object, pool + 4); });
}

}  // namespace fl::x86
