package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// tell gives an event to the listener. It reads stocks and no formula, so it spends nothing of the run's budgets.
func (t *Thing) tell(what view.EventType, count num.Number) {
	if t.e.Listener == nil {
		return
	}
	balances := map[string]string{}
	for _, r := range t.e.world {
		if r.Kind == bytecode.Resource && !r.Local {
			balances[r.qualified()] = r.stock.amount().String()
		}
	}
	t.e.Listener(view.Event{Tick: t.m.Tick, Type: what, Item: t.Name, Seat: int(t.Seat), Count: count.String(), Balances: balances})
}
