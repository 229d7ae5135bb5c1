package notebooks

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// Blank stands for the answer to an exercise that has not been tried.
var Blank = math.NaN()

// Exercise says whether a student's answer agrees with the computed one to two decimals, and offers
// the computed one folded away.
func Exercise[Number int | float64](given Number, computed float64) {
	answer := float64(given)
	var verdict string
	switch {
	case math.IsNaN(computed):
		Check(errors.New("the exercise has no answer: check the names of its players and roles"))
	case math.IsNaN(answer):
		verdict = "Put your answer in place of nb.Blank, and run the cell again."
	case math.Abs(answer-computed) <= 0.005+1e-12:
		verdict = fmt.Sprintf("✔ Right: %.4g.", answer)
	case answer == 0:
		verdict = "✘ Not yet: that is 0. In Go 1/3 is 0, so write a fraction as 1.0/3."
	case answer < computed:
		verdict = fmt.Sprintf("✘ Not yet: %.4g is too low.", answer)
	default:
		verdict = fmt.Sprintf("✘ Not yet: %.4g is too high.", answer)
	}
	rounded := strconv.FormatFloat(math.Round(computed*1000)/1000, 'f', -1, 64)
	display(bundle{protocol.MIMETextHTML: fmt.Sprintf("<p>%s</p><details><summary>The solver's answer</summary>%s</details>", verdict, rounded)}, verdict)
}
