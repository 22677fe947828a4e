// Windows has no signals to keep apart, so a call is made on the host's own thread.
#include <windows.h>

#include "_cgo_export.h"

// Go's threads never end, so their code must stay whatever the host frees.
__attribute__((constructor)) static void stay_loaded(void) {
  HMODULE self;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)stay_loaded, &self);
}

worker *tickloom_worker_start(call *c) { return (worker *)c; }
void tickloom_worker_run(worker *w) { tickloomServe((call *)w); }
void tickloom_worker_end(worker *w) { (void)w; }
