// The one function of Windows' bcryptprimitives.dll that programs in Rust need, and Wine 8 lacks.
#ifdef _WIN32
#include <windows.h>

extern "C" BOOLEAN NTAPI SystemFunction036(PVOID data, ULONG size);

extern "C" __declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, static_cast<ULONG>(size));
}
#endif
