"""HTTP and WebSocket. Private; the routes are in docs/protocol.md."""
