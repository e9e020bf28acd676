"""The turn: routing, answering and handing over."""
