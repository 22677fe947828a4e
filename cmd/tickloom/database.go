package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/adrg/xdg"

	"tickloom/store"
)

// databaseFlag is the flag of every command that works on a server's database.
type databaseFlag struct {
	DB string `name:"db" placeholder:"FILE" env:"TICKLOOM_DB" help:"The database. It defaults to tickloom/tickloom.db in your data folder."`
}

func (f databaseFlag) path() string {
	return cmp.Or(f.DB, filepath.Join(xdg.DataHome, "tickloom", "tickloom.db"))
}

type backupCommand struct {
	File     string       `arg:"" help:"The file to write, which must not exist."`
	Database databaseFlag `embed:""`
}

func (c backupCommand) Run(ctx context.Context) error {
	if err := store.Backup(ctx, c.Database.path(), c.File); err != nil {
		return err
	}
	fmt.Printf("Copied %s to %s\n", c.Database.path(), c.File)
	return nil
}

type resetPasswordCommand struct {
	Name     string       `arg:"" help:"The account's name."`
	Database databaseFlag `embed:""`
}

func (c resetPasswordCommand) Run(ctx context.Context) error {
	fresh, err := store.ResetPassword(ctx, c.Database.path(), c.Name)
	if err != nil {
		return err
	}
	fmt.Printf("The password of %s is now %s\nThe account's sign-ins, API tokens and invitations have ended.\n"+
		"After too many wrong passwords, signing in still has to wait up to five minutes.\n", c.Name, fresh)
	return nil
}
