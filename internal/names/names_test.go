package names_test

import (
	"fmt"
	"testing"

	"csp4sdg/internal/names"
)

func ExampleIndex_Find() {
	players := names.Players([]string{"Zoë", "Bo", "Mary Ann"})
	for _, name := range []string{" mary  ANN", "Zoe", "oB", "Quentin"} {
		fmt.Println(players.Find(name))
	}
	// Output:
	// 2 <nil>
	// 0 unknown player "Zoe": did you mean "Zoë"?
	// 0 unknown player "oB": did you mean "Bo"?
	// 0 unknown player "Quentin": choose from Zoë, Bo, Mary Ann
}

func TestSpellingsOfOneName(t *testing.T) {
	for a, b := range map[string]string{"Zoë": "ZOE\u0308", "Bo": "ＢＯ", "Straße": "STRASSE", "Οδυσσεύς": "ΟΔΥΣΣΕΎΣ", "李 明": "李\u3000明\u00a0"} {
		if names.Fold(a) != names.Fold(b) {
			t.Errorf("%q and %q differ", a, b)
		}
	}
	if _, err := names.Clash([]string{"Zoë", "Zoe", "a-b", "a b"}); err != nil {
		t.Error(err)
	}
}
