"""WebSockets: what they all share, the topics that they subscribe to, and a game's socket."""
