// Package version says which build of the project is running.
package version

import "runtime/debug"

// Release is the version of the project.
const Release = "0.3.0"

// Commit returns the commit that Go recorded in the program, with "+modified" if the checkout had
// changes, or "unknown".
func Commit() string {
	commit, suffix := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				commit = s.Value
			case s.Key == "vcs.modified" && s.Value == "true":
				suffix = "+modified"
			}
		}
	}
	return commit + suffix
}

// String returns the release with its commit.
func String() string { return Release + " (commit " + Commit() + ")" }
