// Loads the C library as a game engine would, after its own signal handlers, and checks that it is a good guest.
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tickloom.h"

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

static void *library;
static pthread_t main_thread;
static volatile sig_atomic_t heard, strayed, calm;
static sigjmp_buf escape;

// Like a collector's handler, it needs more stack than a goroutine or an alternate stack has.
static void hear(int number) {
  volatile char deep[200000];
  for (size_t i = 0; i < sizeof deep; i += 512) deep[i] = number;
  strayed |= !pthread_equal(pthread_self(), main_thread);
  heard = 1;
}

static void fault(int number) { siglongjmp(escape, number); }

static void *storm(void *unused) {
  for (; !calm; usleep(200)) kill(getpid(), SIGUSR1);
  return unused;
}

static void mask(int how) {
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, SIGUSR1);
  pthread_sigmask(how, &one, NULL);
}

int main(int count, char **args) {
  assert(count == 2);
  const char *project = args[1];
  const int handled[] = {SIGUSR1, SIGPWR, SIGXCPU, SIGRTMIN, SIGPIPE, SIGFPE};
  main_thread = pthread_self();
  for (int i = 0; i < 6; i++) sigaction(handled[i], &(struct sigaction){.sa_handler = hear}, NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = fault}, NULL);

  tickloom_game *game;
  assert((library = dlopen("./libtickloom.so", RTLD_NOW)));
  assert(CALL(tickloom_open, &game, project, NULL, NULL) == TICKLOOM_OK);

  // Its handlers, its mask and its stacks are as they were.
  for (int i = 0; i < 6; i++) {
    struct sigaction now;
    sigaction(handled[i], NULL, &now);
    assert(now.sa_handler == hear && !(now.sa_flags & SA_ONSTACK));
  }
  sigset_t blocked;
  stack_t alternate;
  assert(!pthread_sigmask(SIG_BLOCK, NULL, &blocked) && !sigismember(&blocked, SIGUSR1));
  assert(!sigaltstack(NULL, &alternate) && alternate.ss_flags & SS_DISABLE);

  // While this thread refuses a signal, any of the library's that took it would be given it.
  pthread_t sender;
  mask(SIG_BLOCK);
  pthread_create(&sender, NULL, storm, NULL);
  for (int frame = 0; frame < 1000; frame++) {
    mask(frame % 2 ? SIG_UNBLOCK : SIG_BLOCK);
    assert(CALL(tickloom_advance, game, 1000, 0, INFINITY) == TICKLOOM_OK && CALL(tickloom_view, game, 1) == TICKLOOM_OK);
  }
  calm = 1;
  pthread_join(sender, NULL);
  assert(heard && !strayed);

  // Its own faults still reach it.
  if (!sigsetjmp(escape, 1)) {
    volatile int *volatile nowhere = NULL;
    *nowhere = 1;
    assert(!"the fault was lost");
  }

  // NULL is an error wherever it is not allowed, and a game that did not open keeps saying why.
  tickloom_game *none;
  assert(CALL(tickloom_open, NULL, project, NULL, NULL) == TICKLOOM_INVALID && CALL(tickloom_state, NULL) == TICKLOOM_INVALID);
  assert(CALL(tickloom_apply, game, NULL) == TICKLOOM_INVALID && CALL(tickloom_read, game, NULL, 0, NULL) == TICKLOOM_INVALID);
  assert(CALL(tickloom_read, game, "Gold", 9, NULL) == TICKLOOM_INVALID && CALL(tickloom_view, game, -1) == TICKLOOM_INVALID);
  assert(CALL(tickloom_open, &none, NULL, NULL, NULL) == TICKLOOM_BAD_PROJECT && CALL(tickloom_state, none) == TICKLOOM_BAD_PROJECT);
  assert(strstr(CALL(tickloom_text, none), "empty"));
  CALL(tickloom_close, none);
  CALL(tickloom_close, NULL);

  // Unloading leaves it in place.
  double gold;
  dlclose(library);
  assert((library = dlopen("./libtickloom.so", RTLD_NOW | RTLD_NOLOAD)));
  assert(CALL(tickloom_read, game, "Gold", TICKLOOM_SHORT, &gold) == TICKLOOM_OK);
  printf("%g %s\n", gold, CALL(tickloom_text, game));
  return 0;
}
