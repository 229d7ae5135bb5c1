package deals

// Feasible reports whether some world meets d and hard, or else that the search for one gave up.
func Feasible(deck *Deck, d Domains, hard []Predicate) bool {
	s := search{deck: deck, steps: maxSteps}
	s.rest, s.named = d.narrow(deck, hard)
	for _, p := range s.rest {
		if p.Rule != nil || p.Unless != 0 {
			continue
		}
		roles := p.counted(deck)
		cards := deck.Cards(roles)
		s.quotas = append(s.quotas, quota{p.Team, roles, int(p.Least), cards})
		if int(p.Most) < cards {
			s.quotas = append(s.quotas, quota{deck.Everyone() &^ p.Team, roles, cards - int(p.Most), cards})
		}
	}
	return s.branch(d)
}

// A search looks for one feasible world, by backtracking.
type search struct {
	deck   *Deck
	rest   []Predicate // those on more than one seat
	quotas []quota     // what rest implies
	named  Set
	steps  int
	list   List
}

// A quota says that team holds at least so many of the cards of some roles.
type quota struct {
	team, roles  Set
	least, cards int
}

// branch settles who fills each quota, and only then deals the roles. That proves most conflicts of
// a large board, whose deals could never all be tried.
func (s *search) branch(d Domains) bool {
	s.steps -= 2*s.deck.Seats + len(s.rest)
	if s.steps < 0 {
		return true
	}
	var roles, sure, open Set // the seats that must, and that may, have one of roles
	var next quota            // the unfilled one with fewest candidates, who are its team
	for i, q := range s.quotas {
		if i == 0 || q.roles != roles {
			roles = q.roles
			sure, open = d.holders(s.deck, roles)
		}
		lacks, candidates := q.least-(q.team&sure).Len(), q.team&open
		if lacks > min(candidates.Len(), q.cards-sure.Len()) {
			return false
		}
		if lacks > 0 && (next.team == 0 || candidates.Len() < next.team.Len()) {
			next = quota{team: candidates, roles: roles}
		}
	}
	if next.team == 0 {
		return s.deal(&d)
	}
	with, without := d, d
	with[next.team.First()] &= next.roles
	without[next.team.First()] &^= next.roles
	return s.branch(with) || s.branch(without)
}

// holders returns the seats that must have one of roles, and the others that may.
func (d *Domains) holders(deck *Deck, roles Set) (sure, open Set) {
	for seat := range deck.Seats {
		if d[seat]&^roles == 0 {
			sure |= 1 << seat
		} else if d[seat]&roles != 0 {
			open |= 1 << seat
		}
	}
	return sure, open
}

func (s *search) deal(domains *Domains) bool {
	l := &s.list
	s.steps -= s.deck.Seats * len(s.deck.Roles)
	if !l.split(s.deck, domains, s.named) {
		return false
	}
	d := dealer{classes: l.Classes, steps: s.steps}
	d.leaf = func() bool { return !l.Add(d.held[:len(l.Classes)], s.rest) }
	found := !d.deal(0, l.Free)
	s.steps = d.steps
	return found
}
