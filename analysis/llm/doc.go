// Package llm is the language-model half of the paper: models that guess roles, alone or with the
// solver's advice, and extractors that turn chat into constraints.
//
// [Open] gives a [Model] by its name in the backbone list, on any OpenAI-compatible server.
// [Model.Alone] and [Model.WithCSP] are methods like any other, for [analysis.Rows]. A model is also an
// [Extractor], as are [DefaultTagger] and [Rules], which need no server (see docs/chat.md).
// [Recorded] gives the models whose answers ship
// with this package, such as [LargeModel]. With [Options.Batch] a run writes its questions for OpenAI's
// Batch API, and [Model.ReadBatch] takes the results. See docs/language-models.md.
package llm
