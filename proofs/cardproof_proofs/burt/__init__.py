"""What the theorems about Burt's Game share: unknowns, the bridge to the engine, and traces."""
