// The frame of frame.js, through the C library. Its arguments are the project's file and the names to read.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "tickloom.h"

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main(int count, char **args) {
  static char project[1 << 20];
  assert(fread(project, 1, sizeof project - 1, fopen(args[1], "r")));
  tickloom_game *game;
  tickloom_event event;
  assert(!tickloom_open(&game, project, "{\"parameters\": {\"Bot\": 1}}", NULL) && !tickloom_advance(game, 86400000, 0, INFINITY));
  double began = 0;
  for (int round = 0; round < 2; round++) {
    began = microseconds();
    for (int frame = 0; frame < 1200; frame++) {
      assert(!tickloom_advance(game, 1000.0 / 60, 0, INFINITY));
      while (tickloom_next_event(game, &event) == TICKLOOM_OK) continue;
      for (int i = 2; i < count; i++) assert(!tickloom_read(game, args[i], TICKLOOM_SHORT, NULL));
    }
  }
  printf("%f\n", (microseconds() - began) / 1200);
  return 0;
}
