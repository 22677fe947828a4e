/* Tickloom's engine, for a game in any language that can call C.
 *
 * All text is UTF-8 and ends in a zero. The library keeps no pointer that it is given.
 * Any thread may call a game, but only one at a time. Separate games run side by side.
 * The library cannot be unloaded, and a child of fork() cannot use it. */
#ifndef TICKLOOM_H
#define TICKLOOM_H

#include <stdint.h>

#ifndef TICKLOOM_API
#define TICKLOOM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tickloom_game tickloom_game;

/* What the functions return. After one below zero, tickloom_text is the message and the game is unchanged. */
enum {
  TICKLOOM_OK = 0,
  TICKLOOM_BEHIND = 1,       /* the budget ran out, and the rest of the time is kept */
  TICKLOOM_UPDATED = 2,      /* the save was carried over from another version of the project */
  TICKLOOM_NO_EVENT = 3,
  TICKLOOM_BAD_PROJECT = -1, /* it cannot be read, or has problems */
  TICKLOOM_BAD_SAVE = -2,    /* it is damaged, or does not fit */
  TICKLOOM_INVALID = -3,     /* a malformed command or argument, or an unknown name */
  TICKLOOM_REFUSED = -4,     /* the game does not allow the command now */
  TICKLOOM_BUSY = -5,        /* the command must wait until a skip or a Fast Forward has ended */
  TICKLOOM_INTERNAL = -6     /* a bug in Tickloom, after which this game can only be closed */
};

/* How tickloom_read spells 12345678: in full, 12.3M, 1.23e7 or 12.3e6. */
enum { TICKLOOM_EXACT, TICKLOOM_SHORT, TICKLOOM_SCIENTIFIC, TICKLOOM_ENGINEERING };

/* The types of event. A fault ends the run. */
enum { TICKLOOM_PURCHASE, TICKLOOM_PRESTIGE, TICKLOOM_MILESTONE, TICKLOOM_FAULT };

typedef struct {
  int32_t type;
  int32_t seat; /* whose it is, if each seat has its own */
  int64_t tick;
  double count;
} tickloom_event;

/* Opens the text of a project's file. options is NULL or JSON, as in {"seed": 7, "scenario": "Idle", "parameters": {}}.
 * save is NULL or what tickloom_save gave, and the text is then the extra that was kept with it.
 * Close *game even after a failure, whose message it holds. */
TICKLOOM_API int tickloom_open(tickloom_game **game, const char *project, const char *options, const char *save);
TICKLOOM_API void tickloom_close(tickloom_game *game);

/* The answer or the message of the last call. It is never NULL, and lasts until the game's next call. */
TICKLOOM_API const char *tickloom_text(const tickloom_game *game);

/* Lets time pass, and computes for at most about budget milliseconds, which may be INFINITY.
 * If away is not 0 the player was gone meanwhile, so a Player node's offline rules apply. */
TICKLOOM_API int tickloom_advance(tickloom_game *game, double milliseconds, int away, double budget);
/* The time that has been given and not yet run. */
TICKLOOM_API int tickloom_behind(tickloom_game *game, double *milliseconds);

/* Does a command of the HTTP API, such as {"type": "buy", "item": "Farm"}. */
TICKLOOM_API int tickloom_apply(tickloom_game *game, const char *command);

/* Reads a value such as "Gold", "Gold.rate" or "Farm.price" as the text, and into *number unless that is NULL.
 * The number is infinite past 1e308. If the thing has no such value now, it is NaN and the text is empty. */
TICKLOOM_API int tickloom_read(tickloom_game *game, const char *name, int notation, double *number);

/* Takes the oldest event. The text is what was bought, taken or reached, or the fault's message. */
TICKLOOM_API int tickloom_next_event(tickloom_game *game, tickloom_event *event);

/* The text of each is JSON: the HTTP API's state, all that one seat's world panel shows, and a save.
 * extra is NULL, or JSON of your own to keep with the save. */
TICKLOOM_API int tickloom_state(tickloom_game *game);
TICKLOOM_API int tickloom_view(tickloom_game *game, int seat);
TICKLOOM_API int tickloom_save(tickloom_game *game, const char *extra);

#ifdef __cplusplus
}
#endif
#endif
