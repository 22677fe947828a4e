package project

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"
)

// nicknames stand for people who have no account. There is one for each of the page's colours.
var nicknames = [...]string{"Badger", "Otter", "Fox", "Heron", "Lynx", "Mole", "Puffin", "Wren"}

// A Visitor is whoever has a project open in one tab.
type Visitor struct {
	// Name is empty for someone with no account.
	Tab, Name string
	// Viewing says that they may not edit.
	Viewing bool
}

// A Selection is where a tab is looking, and what it has selected there.
type Selection struct {
	Tab   string   `json:"tab"`
	Graph string   `json:"graph"`
	Nodes []string `json:"nodes"`
}

// A peer is one open tab, as the others see it.
type peer struct {
	Selection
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

func (p *presence) arrive(who Visitor) {
	p.update(who.Tab, func(known *peer) bool {
		if known != nil {
			known.streams++
			return false
		}
		next := &peer{Selection: Selection{Tab: who.Tab, Nodes: []string{}}, streams: 1}
		for slices.ContainsFunc(p.peers, func(other *peer) bool { return other.number == next.number }) {
			next.number++
		}
		next.Color = next.number % len(nicknames)
		if next.Name = cmp.Or(who.Name, nicknames[next.Color]); who.Viewing {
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

// FollowPeers counts a visitor as present until ctx ends. It sends everyone who is, as JSON, now and at each change.
func (o *Open) FollowPeers(ctx context.Context, project string, who Visitor, send func([]byte) error) error {
	p := &o.audiences.join(project).presence
	defer o.audiences.leave(project)
	p.arrive(who)
	defer p.depart(who.Tab)
	return p.changed.each(ctx, func() error {
		p.mu.Lock()
		data, err := json.Marshal(p.peers)
		p.mu.Unlock()
		if err != nil {
			return err
		}
		return send(data)
	})
}

// Select shows a tab's selection to the others, if that tab is present.
func (o *Open) Select(project string, chosen Selection) {
	o.audiences.find(project).presence.update(chosen.Tab, func(known *peer) bool {
		if known != nil {
			known.Selection = chosen
		}
		return known != nil
	})
}
