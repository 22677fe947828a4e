// What passes between the C functions and Go.
#ifdef _WIN32
#define TICKLOOM_API __declspec(dllexport)
#endif
#include <stddef.h>

#include "tickloom.h"

enum { OP_OPEN, OP_CLOSE, OP_ADVANCE, OP_BEHIND, OP_APPLY, OP_READ, OP_EVENT, OP_STATE, OP_VIEW, OP_SAVE };

// A call is the arguments and results of one function. A game has one, which each of its calls fills in.
typedef struct {
  int op, option, status;
  const char *texts[3];
  double number, budget;
  tickloom_event event;
  // These last from call to call: Go's handle on the game, and the answer in memory from malloc.
  uintptr_t handle;
  char *answer;
  size_t room;
} call;

// A worker makes a game's calls into Go. host_unix.c says why that takes a thread.
typedef struct worker worker;
worker *tickloom_worker_start(call *c);
void tickloom_worker_run(worker *w);
void tickloom_worker_end(worker *w);
