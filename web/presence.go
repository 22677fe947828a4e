package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"tickloom/internal/failure"
)

// maxSelectionSize bounds the bytes of ids that one tab has the others sent.
const maxSelectionSize = 256 << 10

// nicknames stand for people who have no account. There is one for each of the page's colours.
var nicknames = [...]string{"Badger", "Otter", "Fox", "Heron", "Lynx", "Mole", "Puffin", "Wren"}

// A selection is where a tab is looking, and what it has selected there.
type selection struct {
	Tab   string   `json:"tab"`
	Graph string   `json:"graph"`
	Nodes []string `json:"nodes"`
}

// A peer is one open tab, as the others see it.
type peer struct {
	selection
	Name  string `json:"name"`
	Color int    `json:"color"`

	number, streams int
}

// presence is who has a project open. It is never stored.
type presence struct {
	mu      sync.Mutex
	peers   []*peer
	changed signal
}

// update runs change on a tab's peer, which is nil if it has none, and tells the others if it reports true.
func (p *presence) update(tab string, change func(*peer) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var found *peer
	if i := slices.IndexFunc(p.peers, func(other *peer) bool { return other.Tab == tab }); i >= 0 {
		found = p.peers[i]
	}
	if change(found) {
		p.changed.fire()
	}
}

func (p *presence) arrive(tab string, as grant) {
	p.update(tab, func(known *peer) bool {
		if known != nil {
			known.streams++
			return false
		}
		next := &peer{selection: selection{Tab: tab, Nodes: []string{}}, streams: 1}
		for slices.ContainsFunc(p.peers, func(other *peer) bool { return other.number == next.number }) {
			next.number++
		}
		next.Color = next.number % len(nicknames)
		if next.Name = cmp.Or(as.account.Name, nicknames[next.Color]); as.role < roleEdit {
			next.Name += " (viewing)"
		}
		p.peers = append(p.peers, next)
		return true
	})
}

func (p *presence) depart(tab string) {
	time.AfterFunc(linger, func() {
		p.update(tab, func(known *peer) bool {
			if known.streams--; known.streams > 0 {
				return false
			}
			p.peers = slices.DeleteFunc(p.peers, func(other *peer) bool { return other == known })
			return true
		})
	})
}

func (s *server) followPeers(r *http.Request, project string, send sendFunc) error {
	p := &s.audiences.join(project).presence
	defer s.audiences.leave(project)
	tab := r.URL.Query().Get("tab")
	p.arrive(tab, grantOf(r))
	defer p.depart(tab)
	return p.changed.each(r.Context(), func() error {
		p.mu.Lock()
		data, err := json.Marshal(p.peers)
		p.mu.Unlock()
		if err != nil {
			return err
		}
		return send("peers", data)
	})
}

func (s *server) shareSelection(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength < 0 || r.ContentLength > maxSelectionSize {
		return failure.New(failure.TooLarge, "a selection may have at most 256 KB")
	}
	chosen := selection{Nodes: []string{}}
	if err := readJSON(w, r, &chosen); err != nil {
		return err
	}
	s.audiences.find(projectID(r)).presence.update(chosen.Tab, func(known *peer) bool {
		if known != nil {
			known.selection = chosen
		}
		return known != nil
	})
	w.WriteHeader(http.StatusNoContent)
	return nil
}
