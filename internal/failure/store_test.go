package failure

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"tickloom/graph"
	"tickloom/store"
)

func TestTheStoresRefusalsHaveCodes(t *testing.T) {
	for reason, want := range map[store.Reason]Code{
		store.Missing: NotFound, store.Denied: Forbidden, store.Conflict: Conflict, store.OverLimit: OverLimit, store.NoRoom: Unavailable,
	} {
		if got := storeCodes[string(reason)]; got != want {
			t.Errorf("%s has the code %q, want %q", reason, got, want)
		}
	}

	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "tickloom.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	id, err := db.Projects.Create(t.Context(), "", &graph.Project{}, "")
	if err != nil {
		t.Fatal(err)
	}
	_, missing := db.Projects.Summary(t.Context(), "none")
	_, gone := db.Projects.Edit(t.Context(), id, nil, "", []graph.Edit{{Op: "removeGraph", Graph: "none"}})
	for refusal, want := range map[error]Code{missing: NotFound, gone: Conflict} {
		if known, ok := As(fmt.Errorf("wrapped: %w", refusal)); !ok || known.Code != want || known.Message != refusal.Error() {
			t.Errorf("%v became %+v, want the code %q", refusal, known, want)
		}
	}
	if _, ok := As(errors.New("a fault")); ok {
		t.Error("a fault counts as a failure")
	}
}
