package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Relation says how the two columns of a pair are related.
type Relation int32

const (
	// XCausesY says that the first causes the second.
	XCausesY Relation = C.CAUSANT_RELATION_X_CAUSES_Y
	// YCausesX says that the second causes the first.
	YCausesX Relation = C.CAUSANT_RELATION_Y_CAUSES_X
	// Confounded says that a hidden variable causes both.
	Confounded Relation = C.CAUSANT_RELATION_CONFOUNDED
	// Independent says that they are independent.
	Independent Relation = C.CAUSANT_RELATION_INDEPENDENT
)

// A Classifier labels whole pairs, which are tables of two columns.
type Classifier struct{ *handle[*C.causant_classifier] }

var makeClassifier = maker[Classifier](func(p *C.causant_classifier) { C.causant_classifier_free(p) })

// TrainClassifier trains on pairs and their labels or, if there are none, on synthetic pairs.
func TrainClassifier(ctx context.Context, pairs []*Data, labels []Relation, method string,
	options ...Option) (*Classifier, error) {
	return makeClassifier(func(c *call, out **C.causant_classifier) {
		if len(labels) != len(pairs) {
			refuse("there must be a label for each pair")
		}
		C.causant_classifier_train(c.tables(pairs), first[C.int32_t](labels), size(pairs),
			orNull(method), c.options(ctx, options), out, c.err)
	})
}

// PretrainedClassifier gives one that is inside the library, such as "evidence", "rcc" or "ncc".
func PretrainedClassifier(name string) (*Classifier, error) {
	return makeClassifier(func(c *call, out **C.causant_classifier) {
		C.causant_classifier_pretrained(text(name), out, c.err)
	})
}

// Apply gives what [DirectionPairs] does.
func (k *Classifier) Apply(ctx context.Context, pairs []*Data, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_classifier_apply(read(c, k), c.tables(pairs), size(pairs),
			c.options(ctx, options), out, c.err)
	})
}

// Features gives the matrix features, on which it decides a pair.
func (k *Classifier) Features(ctx context.Context, pair *Data, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_classifier_features(read(c, k), read(c, pair), c.options(ctx, options), out,
			c.err)
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (k *Classifier) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_classifier_describe(read(c, k), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (k *Classifier) Save(path string) error {
	return run(func(c *call) {
		C.causant_classifier_save(read(c, k), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (k *Classifier) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_classifier_to_bytes(read(c, k), out, c.err)
	})
}

// Classifier takes the model as a [Classifier], and refuses one of another kind.
func (m *Model) Classifier() (*Classifier, error) {
	return makeClassifier(func(c *call, out **C.causant_classifier) {
		C.causant_model_classifier(read(c, m), out, c.err)
	})
}

// LoadClassifier reads a model file of this kind.
func LoadClassifier(path string) (*Classifier, error) {
	return load(path, (*Model).Classifier)
}
