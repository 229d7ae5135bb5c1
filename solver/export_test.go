package solver

// Surveying returns s, made to estimate p even where it could count it.
func (s Sampler) Surveying() Sampler {
	s.survey = true
	return s
}
