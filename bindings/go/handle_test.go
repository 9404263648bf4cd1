package causant

import "testing"

// A use after free inside C need not show, so this counts the frees of a stand-in.
func TestAClosedHandleIsFreedOnceAfterItsLastCall(t *testing.T) {
	type standIn struct{ *handle[int] }
	frees := 0
	held, _ := maker[standIn](func(int) { frees++ })(func(_ *call, out *int) { *out = 1 })
	err := run(func(c *call) {
		read(c, held)
		if held.Close(); frees != 0 {
			t.Error("it was freed during a call")
		}
	})
	if err != nil || frees != 1 {
		t.Errorf("after the call: %d frees, and the error %v", frees, err)
	}
	if held.Close(); frees != 1 {
		t.Error("it was freed twice")
	}
}
