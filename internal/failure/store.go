package failure

import "errors"

// A storeError is a store.Error. That package cannot be imported here, since the wasm engine has failures and no SQLite.
type storeError interface {
	error
	Reason() string
}

// storeCodes has the code for each of the store's reasons but a bad project, whose code is that of what was wrong with it.
var storeCodes = map[string]Code{"missing": NotFound, "denied": Forbidden, "conflict": Conflict, "over limit": OverLimit, "no room": Unavailable}

// As finds the failure in err, if it is meant to be read. The store's refusals count as failures.
func As(err error) (*Error, bool) {
	if known, ok := errors.AsType[*Error](err); ok {
		return known, true
	}
	refusal, ok := errors.AsType[storeError](err)
	if !ok {
		return nil, false
	}
	if code, ok := storeCodes[refusal.Reason()]; ok {
		return As(New(code, "%v", refusal))
	}
	return As(Of(refusal))
}
