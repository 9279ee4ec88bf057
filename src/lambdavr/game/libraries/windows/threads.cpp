// Locks are always free, and a new thread never gets to run. Clients start one only to read the mouse.
#include "lambdavr/game/libraries/windows/parts.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kSlotCount = 1088, kSomeObject = 0x20;

void defineSlots(Process& process) {
    const Address slots = threadBlock(process) + kThreadSlots;
    uint32_t& used = process.keep<uint32_t>(1);
    const auto allocate = [&used] { return used < kSlotCount ? used++ : UINT32_MAX; };
    process.defineStdcall("TlsAlloc", allocate);
    process.defineStdcall("FlsAlloc", [allocate](Address) { return allocate(); });
    process.defineStdcall("TlsGetValue FlsGetValue",
                          [slots](uint32_t slot) { return slot < kSlotCount ? load(slots + 4 * slot) : 0; });
    process.defineStdcall("TlsSetValue FlsSetValue", [slots](uint32_t slot, uint32_t value) {
        if (slot < kSlotCount) store(slots + 4 * slot, value);
        return slot < kSlotCount;
    });
}

uint32_t exchange(Address place, uint32_t value) {
    const uint32_t old = load(place);
    store(place, value);
    return old;
}

void defineInterlocked(Process& process) {
    process.defineStdcall("InterlockedExchange", exchange);
    process.defineStdcall("InterlockedIncrement",
                          [](Address place) { return exchange(place, load(place) + 1) + 1; });
    process.defineStdcall("InterlockedDecrement",
                          [](Address place) { return exchange(place, load(place) - 1) - 1; });
    process.defineStdcall("InterlockedExchangeAdd",
                          [](Address place, uint32_t more) { return exchange(place, load(place) + more); });
    process.defineStdcall("InterlockedCompareExchange", [](Address place, uint32_t value, uint32_t expected) {
        return load(place) == expected ? exchange(place, value) : load(place);
    });
    process.defineStdcall("InitializeSListHead InterlockedFlushSList",
                          [](Address head) { return exchange(head, 0); });
    process.defineStdcall("InterlockedPushEntrySList", [](Address head, Address entry) {
        store(entry, load(head));
        return exchange(head, entry);
    });
}

}  // namespace

void defineWindowsThreads(Process& process) {
    defineSlots(process);
    defineInterlocked(process);
    process.defineStdcall("InitOnceExecuteOnce", [&process](Address once, Address function, Address parameter,
                                                            Address context) {
        return exchange(once, 2) == 2 || process.machine.call<int>(function, once, parameter, context) != 0;
    });
    process.defineConstant(4, "GetCurrentProcessId");
    process.defineConstant(8, "GetCurrentThreadId");
    process.defineConstant(UINT32_MAX, "GetCurrentProcess GetCurrentThread");
    process.defineConstant(
        kSomeObject,
        "CreateThread/6 CreateEventA/4 CreateEventW/4 CreateEventExW/4 CreateMutexA/3 CreateMutexW/3 "
        "CreateSemaphoreA/4 CreateSemaphoreW/4 CreateSemaphoreExW/6 _beginthread _beginthreadex");
    process.defineConstant(
        1,
        "TlsFree/1 FlsFree/1 InitializeCriticalSection/1 InitializeCriticalSectionAndSpinCount/2 "
        "InitializeCriticalSectionEx/3 DeleteCriticalSection/1 EnterCriticalSection/1 "
        "TryEnterCriticalSection/1 LeaveCriticalSection/1 InitializeSRWLock/1 AcquireSRWLockExclusive/1 "
        "AcquireSRWLockShared/1 TryAcquireSRWLockExclusive/1 TryAcquireSRWLockShared/1 "
        "ReleaseSRWLockExclusive/1 ReleaseSRWLockShared/1 InitializeConditionVariable/1 "
        "SleepConditionVariableCS/3 SleepConditionVariableSRW/4 WakeConditionVariable/1 "
        "WakeAllConditionVariable/1 SetEvent/1 ResetEvent/1 ReleaseMutex/1 ReleaseSemaphore/3 "
        "ResumeThread/1 SuspendThread/1 TerminateThread/2 SetThreadPriority/2 DuplicateHandle/7");
    process.defineConstant(
        0,
        "WaitForSingleObject/2 WaitForSingleObjectEx/3 WaitForMultipleObjects/4 Sleep/1 SwitchToThread "
        "GetThreadPriority/1 GetExitCodeThread/2 GetCurrentProcessorNumber FlushProcessWriteBuffers");
}

}  // namespace fl::x86
