package slip

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"
)

// A function with no stack frame may begin with the code of another, inlined from a library.
func TestAWrongResultIsPlacedInItsOwnFunction(t *testing.T) {
	for _, f := range []any{
		func(x float64) float64 { return math.Copysign(x, -1) },   // here
		func(b *bytes.Buffer) int { return 3 * b.Len() },          // here
		func(x string) string { return strings.Repeat(x, 2) + x }, // here
	} {
		if got := Wrong(f, "it is wrong").In(3).Error(); !strings.HasPrefix(got, "round 3: it is wrong\n") || !strings.HasSuffix(got, "// here") {
			t.Error(got)
		}
	}
}

func TestAPlaceWithNoFileIsNamedWithoutItsFolder(t *testing.T) {
	e := &Error{What: "it failed", File: "/nowhere/cell[3]", Line: 4}
	if got := InGame("Friday", e).Error(); got != "game Friday: it failed\n\tcell[3]:4" {
		t.Errorf("got %q", got)
	}
	if other := errors.New("no slip"); InGame("Friday", other).Error() != "no slip" {
		t.Error("another error was changed")
	}
}
