"""What a `Crowd` and a `Swarm` share: events, checks of input, flow fields, and the allowance for planning."""
