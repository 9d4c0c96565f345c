/* Rust seeds its hash maps from bcryptprimitives.dll, which Wine 8 does not have. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL ProcessPrng(BYTE *buffer, SIZE_T size) { return RtlGenRandom(buffer, size); }
