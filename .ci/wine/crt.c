/* What Rust's standard library expects of Microsoft's static C runtime, which is not free. */
#include <windows.h>

#ifdef FOR_PROGRAMS
/* Rust asks Windows for its arguments, so `main` needs none. */
extern int program(int, char **) __asm__("main");
void mainCRTStartup(void) { exit(program(0, NULL)); }
#else
BOOL WINAPI _DllMainCRTStartup(HINSTANCE self, DWORD why, void *unused) { return TRUE; }

/* The linker sorts sections by name, which puts all thread-locals and their callbacks between these. */
__attribute__((section(".tls"))) char _tls_start;
__attribute__((section(".tls$ZZZ"))) char _tls_end;
__attribute__((section(".CRT$XLA"))) const PIMAGE_TLS_CALLBACK before_callbacks = NULL;
__attribute__((section(".CRT$XLZ"))) const PIMAGE_TLS_CALLBACK after_callbacks = NULL;
ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&_tls_start,
    .EndAddressOfRawData = (ULONG_PTR)&_tls_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_callbacks + 1),
};

/* Code that uses floats names the first, and a panic the second. Neither is read. */
int _fltused;
void *type_info_vtable __asm__("\"??_7type_info@@6B@\"") = &_fltused;
#endif
