//go:build unix

// Keeps Go's runtime and the host's signals apart.
//
// Go code runs on small stacks, so any handler that may interrupt it must run on an alternate one (see os/signal).
// Go sees to that as it loads, by setting SA_ONSTACK on every handler of the host's. But .NET and Unity stop threads
// for their collectors by signal, and those handlers were not written for such a stack: .NET's can overflow it.
//
// So the rule is met the other way round. Go code runs only on threads of this library, which block those signals,
// and the host gets its handlers back as they were.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "_cgo_export.h"

static struct sigaction host_actions[NSIG];
static sigset_t host_mask;

static void block_signals(sigset_t *before) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, before);
}

// Go makes a panic of a nil pointer's fault, and passes those of other threads on to the host's handler.
// It checks divisors itself, so it has no use for SIGFPE.
static int is_fault(int number) {
#ifdef __APPLE__
  if (number == SIGBUS) return 1;
#endif
  return number == SIGSEGV;
}

// Go preempts itself with the first, and unblocks the others on its threads, so their handlers must keep SA_ONSTACK.
static int reaches_go(int number) { return number == SIGURG || number == SIGCHLD || number == SIGPROF; }

// Its priority puts this before Go's own constructor, whose threads inherit the mask.
__attribute__((constructor(101))) static void before_go(void) {
  for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &host_actions[number]);
  block_signals(&host_mask);
}

// Go links its own object first, which puts this after.
__attribute__((constructor)) static void after_go(void) {
  for (int number = 1; number < NSIG; number++) {
    struct sigaction now, *was = &host_actions[number];
    if (reaches_go(number) || sigaction(number, NULL, &now)) continue;
    // Setting what is already set is not harmless: it can discard a signal that is pending.
    if (now.sa_handler == was->sa_handler && now.sa_flags == was->sa_flags) continue;
    // Go's handler blocks every signal. .NET's never returns to it, and so would leave them all blocked.
    now.sa_mask = was->sa_mask;
    now.sa_flags |= was->sa_flags & SA_NODEFER;
    sigaddset(&now.sa_mask, SIGURG);
    sigaction(number, is_fault(number) ? &now : was, NULL);
  }
  pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
#ifdef __APPLE__
  // Go's threads never end, so their code must stay. On Linux, Go's linker marks the library so.
  Dl_info self;
  if (dladdr((void *)after_go, &self)) dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
#endif
}

struct worker {
  call *call;
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  enum { IDLE, CALLED, ENDED } state;
};

static void set_state(worker *w, int state) {
  pthread_mutex_lock(&w->lock);
  w->state = state;
  pthread_mutex_unlock(&w->lock);
  pthread_cond_broadcast(&w->changed);
}

static int wait_while(worker *w, int state) {
  pthread_mutex_lock(&w->lock);
  while ((int)w->state == state) pthread_cond_wait(&w->changed, &w->lock);
  state = w->state;
  pthread_mutex_unlock(&w->lock);
  return state;
}

static void *work(void *argument) {
  worker *w = argument;
  while (wait_while(w, IDLE) == CALLED) {
    tickloomServe(w->call);
    set_state(w, IDLE);
  }
  return NULL;
}

worker *tickloom_worker_start(call *c) {
  worker *w = malloc(sizeof *w);
  if (!w) return NULL;
  *w = (worker){.call = c, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .state = IDLE};
  sigset_t mask;
  block_signals(&mask);
  int failed = pthread_create(&w->thread, NULL, work, w);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  if (!failed) return w;
  free(w);
  return NULL;
}

void tickloom_worker_run(worker *w) {
  set_state(w, CALLED);
  wait_while(w, CALLED);
}

void tickloom_worker_end(worker *w) {
  set_state(w, ENDED);
  pthread_join(w->thread, NULL);
  pthread_cond_destroy(&w->changed);
  pthread_mutex_destroy(&w->lock);
  free(w);
}
