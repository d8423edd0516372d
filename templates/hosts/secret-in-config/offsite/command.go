// Package offsite copies backups to another site.
package offsite

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// Command prepares the backup of dir to a restic repository.
func Command(ctx context.Context, repository, dir string) (*exec.Cmd, error) {
	if repository == "" {
		return nil, errors.New("no repository to back up to")
	}
	passphrase := os.Getenv("OFFSITE_PASSWORD")
	if passphrase == "" {
		return nil, errors.New("cannot encrypt the backup without OFFSITE_PASSWORD")
	}
	job := exec.CommandContext(ctx, "restic", "--repo", repository, "backup", "--", dir)
	job.Env = append(os.Environ(), "RESTIC_PASSWORD="+passphrase)
	job.Stderr = os.Stderr
	return job, nil
}
