/* Rust's standard library, and so resvg_py, needs this function of Windows 10, which Wine 8 lacks. Never ship it. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
