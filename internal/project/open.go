// Package project owns a project while it is open: it carries edits to its tabs,
// checks it as it changes, and knows who is there.
package project

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"tickloom/graph"
	"tickloom/store"
)

// Open is the projects as their open tabs share them. A change that tabs
// must hear of goes through it. It is safe for concurrent use.
type Open struct {
	projects  *store.Projects
	catalogue *graph.Catalogue
	epoch     string
	audiences audiences
	edited    func(project string)
}

// New gives a store's projects, with none open. The catalogue rules their edits, and edited is told of each.
func New(projects *store.Projects, catalogue *graph.Catalogue, edited func(project string)) *Open {
	return &Open{projects: projects, catalogue: catalogue, epoch: rand.Text(), edited: edited}
}

// Epoch differs at each start. Revisions compare only within one, since a backup may have been put in place between two.
func (o *Open) Epoch() string { return o.epoch }

// Edit saves a batch, and tells the project's open tabs.
func (o *Open) Edit(ctx context.Context, project, batch string, edits ...graph.Edit) (store.Batch, error) {
	defer o.changed(project)
	return o.projects.Edit(ctx, project, o.catalogue, batch, edits)
}

// Merge saves what it can of a tab's offer, and tells the project's open tabs.
func (o *Open) Merge(ctx context.Context, project, batch string, offer graph.Offer) (store.Batch, error) {
	defer o.changed(project)
	return o.projects.Merge(ctx, project, o.catalogue, batch, offer)
}

// Restore makes an earlier revision the latest, and tells the project's open tabs.
func (o *Open) Restore(ctx context.Context, project string, revision int64) error {
	defer o.changed(project)
	return o.projects.Restore(ctx, project, revision)
}

func (o *Open) changed(project string) {
	o.edited(project)
	o.audiences.find(project).changes.fire()
}

// Changes are what brings a tab to the latest revision: some batches, or else the whole project.
type Changes struct {
	Revision int64           `json:"revision"`
	Batches  []store.Batch   `json:"batches,omitempty"`
	Project  json.RawMessage `json:"project,omitempty"`
	// Epoch is the server's, and comes with the whole project.
	Epoch string `json:"epoch,omitempty"`
}

// Since takes a revision of an epoch. With no epoch, it is of this one.
func (o *Open) Since(ctx context.Context, project, epoch string, revision int64) (Changes, error) {
	if epoch == "" || epoch == o.epoch {
		if batches, latest, err := o.projects.Since(ctx, project, revision); err != nil || batches != nil {
			return Changes{Revision: latest, Batches: batches}, err
		}
	}
	p, latest, err := o.projects.Latest(ctx, project)
	if err != nil {
		return Changes{}, err
	}
	return Changes{Revision: latest, Project: p.Encode(), Epoch: o.epoch}, nil
}

// FollowChanges sends what has changed since a revision, and then each later change, until ctx
// ends. It reads them from the store, so a slow tab falls behind and holds nothing up.
func (o *Open) FollowChanges(ctx context.Context, project, epoch string, since int64, send func(Changes) error) error {
	a := o.audiences.join(project)
	defer o.audiences.leave(project)
	return a.changes.each(ctx, func() error {
		// Even a brief stream must deliver these, however long they take.
		found, err := o.Since(context.WithoutCancel(ctx), project, epoch, since)
		if err != nil || found.Revision == since && found.Project == nil {
			return err
		}
		epoch, since = o.epoch, found.Revision
		return send(found)
	})
}
