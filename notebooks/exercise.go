package notebooks

import (
	"errors"
	"fmt"
	"html"
	"math"
	"strconv"

	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// Blank stands for the answer to an exercise that has not been tried.
var Blank = math.NaN()

// Exercise says whether a student's answer agrees with the computed one to two decimals, and offers
// the computed one folded away.
func Exercise[Number int | float64](given Number, computed float64) {
	ExerciseWithHint(given, computed, "")
}

// ExerciseWithHint is [Exercise] with a hint, which follows a wrong answer.
func ExerciseWithHint[Number int | float64](given Number, computed float64, hint string) {
	answer := float64(given)
	var verdict string
	switch {
	case math.IsNaN(computed):
		Check(errors.New("the exercise has no answer: check the names of its players and roles"))
	case math.IsNaN(answer):
		verdict = "Put your answer in place of nb.Blank, and run the cell again."
	case agree(answer, computed):
		verdict = fmt.Sprintf("✔ Right: %.4g.", answer)
	default:
		verdict = "✘ Not yet: " + slip(answer, computed)
		if hint != "" {
			verdict += " Hint: " + hint
		}
	}
	rounded := strconv.FormatFloat(math.Round(computed*1000)/1000, 'f', -1, 64)
	display(bundle{protocol.MIMETextHTML: fmt.Sprintf("<p>%s</p><details><summary>The solver's answer</summary>%s</details>",
		html.EscapeString(verdict), rounded)}, verdict)
}

func agree(a, b float64) bool { return math.Abs(a-b) <= 0.005+1e-12 }

// slip says how a wrong answer is wrong, and names the likely cause if it is a common one.
func slip(answer, computed float64) string {
	whole := computed == math.Trunc(computed)
	switch {
	case answer == 0:
		return "that is 0. In Go 1/3 is 0, so write a fraction as 1.0/3."
	case !whole && computed > 1 && (answer == math.Floor(computed) || agree(answer, math.Log2(math.Floor(math.Exp2(computed))))):
		return fmt.Sprintf("%.4g is too low. Go drops the remainder when it divides whole numbers: 7/2 is 3, so write 7.0/2.", answer)
	case !whole && computed > 1 && agree(answer, computed*math.Ln2):
		return fmt.Sprintf("%.4g is the natural logarithm. For bits, use math.Log2.", answer)
	case computed < 1 && agree(answer/100, computed):
		return fmt.Sprintf("%.4g is a percentage. Give a probability, from 0 to 1.", answer)
	case answer < computed:
		return fmt.Sprintf("%.4g is too low.", answer)
	}
	return fmt.Sprintf("%.4g is too high.", answer)
}
