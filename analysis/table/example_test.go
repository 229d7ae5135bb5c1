package table_test

import (
	"log"
	"os"

	"csp4sdg/analysis/table"
)

func Example() {
	t := table.New("demo", "Invented accuracies", "method", "servant")
	t.Columns[1].Best, t.Columns[1].Decimals = table.Highest, 2
	t.Add("strict", table.Pair(0.38, 0.5))
	t.Add("hyp-ig", table.Pair(0.46, 0.45))
	for _, f := range []table.Format{table.Markdown, table.CSV} {
		if err := t.Write(os.Stdout, f); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// **Invented accuracies**
	//
	// | method |         servant |
	// | ------ | --------------: |
	// | Strict | 0.38 / **0.50** |
	// | +HypIG | **0.46** / 0.45 |
	// method,servant_marginal,servant_map
	// strict,0.380000000,0.500000000
	// hyp-ig,0.460000000,0.450000000
}

func ExampleStream() {
	s, err := table.NewStream(os.Stdout, table.JSON, "round", "p")
	if err != nil {
		log.Fatal(err)
	}
	for round, p := range []any{3.8e-6, nil} {
		if err := s.Add(round+1, p); err != nil {
			log.Fatal(err)
		}
	}
	if err := s.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [
	//   {"round": 1, "p": 3.800000e-06},
	//   {"round": 2, "p": null}
	// ]
}
