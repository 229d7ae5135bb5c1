package atomicfile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockFile = ".lock"

// Lock makes a folder and waits until no other process holds it. A process that dies lets go.
// Lock then clears away the partial files that killed writers left, so all who write there must lock.
func Lock(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	entries, _ := os.ReadDir(dir) // Litter that stays does no harm.
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), partial) {
			os.Remove(filepath.Join(dir, e.Name()))
		}
	}
	return func() { lock.Close() }, nil
}
