// Follows golden.js's script with the C library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tickloom.h"

static tickloom_game *game;

static void check(int status) {
  if (status >= 0) return;
  fprintf(stderr, "%d: %s\n", status, tickloom_text(game));
  exit(1);
}

static char *field(void) { return strtok(NULL, "\t\n"); }

int main(int count, char **args) {
  FILE *script = count == 2 ? fopen(args[1], "r") : NULL;
  char *line = NULL, *project = NULL;
  for (size_t room = 0; script && getline(&line, &room, script) > 0;) {
    const char *verb = strtok(line, "\t\n");
    tickloom_game *old = game;
    if (!strcmp(verb, "open")) {
      char options[4096], *at = options;
      free(project);
      project = strdup(field());
      at += sprintf(at, "{\"seed\": %s, \"parameters\": {", field());
      for (const char *name, *comma = ""; (name = field()); comma = ",") at += sprintf(at, "%s\"%s\": \"%s\"", comma, name, field());
      strcpy(at, "}}");
      check(tickloom_open(&game, project, options, NULL));
    } else if (!strcmp(verb, "reload")) {
      check(tickloom_save(old, NULL));
      check(tickloom_open(&game, project, NULL, tickloom_text(old)));
    } else if (!strcmp(verb, "advance")) {
      check(tickloom_advance(game, atof(field()), 0, INFINITY));
    } else if (!strcmp(verb, "apply")) {
      check(tickloom_apply(game, field()));
    } else {
      check(tickloom_state(game));
      printf("%.16s\n", strstr(tickloom_text(game), "\"hash\":\"") + strlen("\"hash\":\""));
    }
    if (old != game) tickloom_close(old);
  }
  return 0;
}
