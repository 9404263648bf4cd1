package causant

// #include <causant/causant.h>
import "C"

// Knowledge is what is known of a graph beforehand, for the option knowledge of a search.
type Knowledge struct{ *handle[*C.causant_knowledge] }

var makeKnowledge = maker[Knowledge](func(p *C.causant_knowledge) { C.causant_knowledge_free(p) })

// NewKnowledge gives knowledge that says nothing.
func NewKnowledge() (*Knowledge, error) {
	return makeKnowledge(func(c *call, out **C.causant_knowledge) {
		C.causant_knowledge_create(out, c.err)
	})
}

// ReadKnowledge reads a file in Tetrad's format.
func ReadKnowledge(path string) (*Knowledge, error) {
	return makeKnowledge(func(c *call, out **C.causant_knowledge) {
		C.causant_knowledge_read(text(path), out, c.err)
	})
}

// ParseKnowledge does the same from the file's text.
func ParseKnowledge(source string) (*Knowledge, error) {
	return makeKnowledge(func(c *call, out **C.causant_knowledge) {
		C.causant_knowledge_parse(chars(source), C.int64_t(len(source)), out, c.err)
	})
}

// Require says that cause is a direct cause of effect.
func (k *Knowledge) Require(cause, effect string) error {
	return run(func(c *call) {
		C.causant_knowledge_require(change(c, k), text(cause), text(effect), c.err)
	})
}

// Forbid says that it is not. Forbid both directions to forbid the edge.
func (k *Knowledge) Forbid(cause, effect string) error {
	return run(func(c *call) {
		C.causant_knowledge_forbid(change(c, k), text(cause), text(effect), c.err)
	})
}

// AddTier adds a tier, which causes no earlier one. If it is sealed, it has no edges inside it.
func (k *Knowledge) AddTier(names []string, sealed bool) error {
	return run(func(c *call) {
		var flag C.int32_t
		if sealed {
			flag = 1
		}
		C.causant_knowledge_add_tier(change(c, k), c.texts(names), size(names), flag, c.err)
	})
}

// Describe gives the tables required, forbidden and tiers.
func (k *Knowledge) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_knowledge_describe(read(c, k), out, c.err)
	})
}
