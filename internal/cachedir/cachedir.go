// Package cachedir says where downloads and model replies are kept.
package cachedir

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// Or returns dir, or else CSP4SDG_CACHE, or else csp4sdg in the user's cache folder.
func Or(dir string) (string, error) {
	dir = cmp.Or(dir, os.Getenv("CSP4SDG_CACHE"))
	if dir != "" {
		return dir, nil
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: set CSP4SDG_CACHE to a folder", err)
	}
	return filepath.Join(base, "csp4sdg"), nil
}
