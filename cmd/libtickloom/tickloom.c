// The functions of tickloom.h. Each fills in the game's call, and has its worker make it.
#include <stdlib.h>

#include "call.h"

struct tickloom_game {
  call call;
  worker *worker;
};

static int run(tickloom_game *game, call given) {
  if (!game) return TICKLOOM_INVALID;
  given.handle = game->call.handle;
  given.answer = game->call.answer;
  given.room = game->call.room;
  game->call = given;
  tickloom_worker_run(game->worker);
  return game->call.status;
}

int tickloom_open(tickloom_game **game, const char *project, const char *options, const char *save) {
  if (!game) return TICKLOOM_INVALID;
  tickloom_game *made = calloc(1, sizeof *made);
  if (made && !(made->worker = tickloom_worker_start(&made->call))) {
    free(made);
    made = NULL;
  }
  *game = made;
  return made ? run(made, (call){.op = OP_OPEN, .texts = {project, options, save}}) : TICKLOOM_INTERNAL;
}

void tickloom_close(tickloom_game *game) {
  if (!game) return;
  run(game, (call){.op = OP_CLOSE});
  tickloom_worker_end(game->worker);
  free(game->call.answer);
  free(game);
}

const char *tickloom_text(const tickloom_game *game) {
  if (!game) return "there is no game: it is NULL, or the system had no memory or thread for it";
  return game->call.answer ? game->call.answer : "";
}

int tickloom_advance(tickloom_game *game, double milliseconds, int away, double budget) {
  return run(game, (call){.op = OP_ADVANCE, .number = milliseconds, .option = away, .budget = budget});
}

static int run_for_number(tickloom_game *game, call given, double *number) {
  int status = run(game, given);
  if (number && status == TICKLOOM_OK) *number = game->call.number;
  return status;
}

int tickloom_behind(tickloom_game *game, double *milliseconds) {
  return run_for_number(game, (call){.op = OP_BEHIND}, milliseconds);
}

int tickloom_read(tickloom_game *game, const char *name, int notation, double *number) {
  return run_for_number(game, (call){.op = OP_READ, .texts = {name}, .option = notation}, number);
}

int tickloom_next_event(tickloom_game *game, tickloom_event *event) {
  int status = run(game, (call){.op = OP_EVENT});
  if (event && status == TICKLOOM_OK) *event = game->call.event;
  return status;
}

int tickloom_apply(tickloom_game *game, const char *command) { return run(game, (call){.op = OP_APPLY, .texts = {command}}); }
int tickloom_state(tickloom_game *game) { return run(game, (call){.op = OP_STATE}); }
int tickloom_view(tickloom_game *game, int seat) { return run(game, (call){.op = OP_VIEW, .option = seat}); }
int tickloom_save(tickloom_game *game, const char *extra) { return run(game, (call){.op = OP_SAVE, .texts = {extra}}); }
